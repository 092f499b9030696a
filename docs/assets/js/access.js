// For readers who use a screen reader or a keyboard.

// A live region must be in the page before it changes, and this one outlasts instant navigation.
const announcer = document.createElement("div");
announcer.className = "unseen";
announcer.id = "announcer";
announcer.setAttribute("aria-live", "polite");
document.body.append(announcer);

/**
 * Has a screen reader say the words, even if they are the same as last time.
 * @param {string} words
 */
export function announce(words) {
  const sentence = document.createElement("p");
  sentence.textContent = words;
  announcer.replaceChildren(sentence);
}

/**
 * Makes a change that may remove, hide or disable the control in focus. If it does, the focus goes
 * to the nearest fold or button, not back to the top of the page.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  const around = [];
  for (let each = focused; each?.closest(".widget"); each = each.parentElement) around.push(each);
  change();
  if (!focused || usable(focused)) return;
  for (const place of around) {
    const [near] = ["summary", "button"].flatMap((kind) => [...place.querySelectorAll(kind)].filter(usable));
    if (near instanceof HTMLElement) return near.focus({ preventScroll: true });
  }
}

/**
 * What a shut fold holds is not shown, though some browsers still give it a box.
 * @param {Element | null | undefined} element
 */
export const isShown = (element) =>
  Boolean(element?.getClientRects().length && !element.closest("details:not([open]) > :not(summary)"));

/** @param {Element} control */
const usable = (control) => isShown(control) && !control.matches(":disabled");

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A table of buttons is one stop for Tab, and the arrow keys move within it.
 * @param {KeyboardEvent} event
 */
export function moveInGrid(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  const [cell, row, step] = [from.closest("td"), from.closest("tr"), ARROWS[event.key]];
  if (!cell || !row || !step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const next = row.closest("table")?.rows[row.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
  const to = next?.querySelector("button");
  if (!to) return;
  from.tabIndex = -1;
  to.tabIndex = 0;
  to.focus();
}

// Not every browser lets Tab reach a table that scrolls. Material sees to its blocks of code.
const scrollers = new ResizeObserver((resized) => {
  for (const { target } of resized) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

/** @type {any} */ (window).document$.subscribe(() => {
  scrollers.disconnect();
  for (const each of document.querySelectorAll(".md-typeset__scrollwrap")) scrollers.observe(each);
});
