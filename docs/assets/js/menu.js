// The header's buttons, and what the browser does not do for the menu's drawer.

const { screen$, tablet$, __md_set } = /** @type {any} */ (window);

if (!("popover" in document.body)) import("./popovers.js");

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
// Each page brings its own menu. The header stays.
const drawer = () => /** @type {HTMLElement | null} */ (document.querySelector(".site-menu:is(:popover-open, .popped)"));
// eslint-disable-next-line oldest/scripts -- popovers.js supplies it.
const closeDrawer = () => drawer()?.hidePopover();
const [searchButton, searchBox] = [find("#open-search"), find(".md-search__input")];

/**
 * Listens before anchors.js and Material, which both stop some events.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(target: Element, event: WindowEventMap[Type]) => void} listener
 */
function on(type, listener) {
  addEventListener(type, (event) => event.target instanceof Element && listener(event.target, event), true);
}

on("toggle", (target) => {
  if (target === drawer()) target.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
});
on("click", (target) => target.closest(".site-menu a") && closeDrawer());
on("focusin", (target) => target.closest(".md-search") && closeDrawer());
screen$.subscribe(closeDrawer);

// Tab goes round the open drawer, since the page behind it is covered.
on("keydown", (target, event) => {
  const menu = drawer();
  if (event.key !== "Tab" || !menu) return;
  const stops = [...menu.querySelectorAll("button, summary, a")].filter(
    (each) => !each.closest("details:not([open]) > ul"),
  );
  const [from, to] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  if (target !== from || !(to instanceof HTMLElement)) return;
  event.preventDefault();
  to.focus();
});

// In a narrow window the button stands for the search box, which opens when it is focused.
tablet$.subscribe((/** @type {boolean} */ wide) => (searchBox.tabIndex = wide ? 0 : -1));
// search-worker.js then fetches its entries.
searchBox.addEventListener("focus", () => new BroadcastChannel("search").postMessage(""));
searchButton.addEventListener("click", () => searchBox.focus());
on("keydown", (target, { key }) => {
  if (key === "Escape" && target.closest(".md-search")) setTimeout(() => searchButton.focus());
});

find("#switch-theme").addEventListener("click", () => {
  const { dataset } = document.body;
  const scheme = (dataset.mdColorScheme = dataset.mdColorScheme === "slate" ? "default" : "slate");
  __md_set("__palette", { color: { scheme } });
});
