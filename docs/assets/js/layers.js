// Folded sections, and the outlines of rules and disputes within them.

/** Not every browser opens the folds around an anchor, and Material opens only the nearest. */
function reveal(hash = location.hash) {
  const target = document.getElementById(hash.slice(1));
  let fold = target?.closest("details:not([open])");
  if (!fold) return;
  for (; fold; fold = fold.closest("details:not([open])")) fold.toggleAttribute("open", true);
  target?.scrollIntoView();
}

/** @param {Element} outline */
function offerToOpenAll(outline) {
  const entries = /** @type {HTMLDetailsElement[]} */ ([...outline.querySelectorAll(".entry:not(.conventions *)")]);
  if (entries.length < 3 || outline.querySelector(".open-all")) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "open-all" });
  const allOpen = () => entries.every((each) => each.open);
  const name = () => (button.textContent = allOpen() ? "Close all" : "Open all");
  button.addEventListener("click", () => {
    const open = !allOpen();
    for (const each of entries) each.open = open;
  });
  outline.addEventListener("toggle", name, true);
  name();
  outline.querySelector(":scope > :is(.procedure, .entry)")?.before(button);
}

addEventListener("hashchange", () => reveal());
addEventListener(
  "click",
  ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link && link.pathname === location.pathname) reveal(link.hash);
  },
  true,
);

/** @type {any} */ (window).document$.subscribe(() => {
  for (const outline of document.querySelectorAll(".rules-procedure, .rules-disputes")) offerToOpenAll(outline);
  reveal();
});
