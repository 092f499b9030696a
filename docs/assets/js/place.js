// Back and Forward return to a page as it was left: its figures, folds, controls, focus and scroll.
//
// A figure joins in by having named controls, and redrawing on their "input" event. One with more
// to keep is listed in FIGURES, and has a `left` property and a `resume` method.

/**
 * @typedef {object} Visit
 * @property {string[]} entries Those in the tab's history that it spans: each anchor adds one.
 * @property {[string, unknown][]} figures
 * @property {string[]} open
 * @property {[string, string | boolean][]} controls
 * @property {string} [focus]
 * @property {number} y
 */

/** The address holds the build's digest, and another build's figures would not fit. */
const KEY = `who-strikes-first/places ${import.meta.url}`;
const VISITS_KEPT = 20;

const WIDGETS = ":is(rules-round, rules-compare)";
const FIGURES = `${WIDGETS}, ${WIDGETS} :is(rules-odds, rules-editor)`;
const SELF_KEEPING = ":is(rules-table, rules-workshop, rules-card) *";
const FOLDS = `details:not(${SELF_KEEPING}), ${WIDGETS} details`;
const CONTROLS = `:is(input, select)[name]:not([type=file], ${SELF_KEEPING}, ${WIDGETS} *)`;
const FOCUSABLE = ":is(a, button, input, select, summary, textarea, [tabindex]):not(rules-table *)";

const { document$, location$, navigation } = /** @type {any} */ (window);

/** Where the browser does not tell its entries apart, a page's latest visit stands for all. */
const entry = () => navigation?.currentEntry?.key ?? location.pathname;

let path = "";
/** @type {string[]} None, once the reader is on the way to another page. */
let entries = [];
let returning = /** @type {any} */ (performance.getEntriesByType("navigation")[0])?.type === "back_forward";
let present = new AbortController();

/**
 * Each by a name that holds when scripts add others around it.
 * @param {string} selector
 * @returns {Map<string, any>}
 */
function named(selector) {
  const [found, counts] = [new Map(), new Map()];
  for (const each of document.querySelector("article")?.querySelectorAll(selector) ?? []) {
    const name = `${each.localName} ${hallmark(each)}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    found.set(`${name} ${counts.get(name)}`, each);
  }
  return found;
}

/** @param {Element} element */
function hallmark(element) {
  // A link's page shows many fights in turn.
  if (element.matches(FIGURES)) return element.closest("rules-link .widget")?.getAttribute("data-setups") ?? "";
  const words = element.matches("details") ? element.querySelector("summary") : element;
  return element.getAttribute("name") ?? words?.textContent?.slice(0, 40);
}

/** @returns {Visit[]} */
function visits() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Visit[]} all The latest first. The oldest give way if there is no room. */
function store(all) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    if (all.length) store(all.slice(0, -1));
  }
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @returns {[string | boolean, string | boolean]} What it holds, and what the page came with.
 */
function setting(control) {
  if (control instanceof HTMLSelectElement) {
    const options = [...control.options];
    return [control.value, (options.find((each) => each.defaultSelected) ?? options[0])?.value];
  }
  if (control.type === "radio") return [control.checked, control.checked && control.defaultChecked];
  return control.type === "checkbox" ? [control.checked, control.defaultChecked] : [control.value, control.defaultValue];
}

function keep() {
  if (!entries.length) return;
  const controls = [...named(CONTROLS)].map(([name, each]) => [name, ...setting(each)]);
  const visit = /** @type {Visit} */ ({
    entries,
    figures: [...named(FIGURES)].map(([name, each]) => [name, each.left]),
    open: [...named(FOLDS)].filter(([, each]) => each.open).map(([name]) => name),
    controls: controls.filter(([, now, first]) => now !== first).map(([name, now]) => [name, now]),
    focus: [...named(FOCUSABLE)].find(([, each]) => each === document.activeElement)?.[0],
    y: scrollY,
  });
  const others = visits().filter((each) => !each.entries.some((key) => entries.includes(key)));
  store([visit, ...others].slice(0, VISITS_KEPT));
}

/**
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
async function resume({ figures, open, controls, focus, y }, signal) {
  // Panels first, so that they find nothing to redo when their widget tells them of its fight.
  const shown = named(FIGURES);
  for (const [name, left] of figures.toReversed()) if (left) shown.get(name)?.resume(left);
  for (const [name, fold] of named(FOLDS)) fold.open = open.includes(name);

  const settle = () => {
    if (signal.aborted) return;
    if (focus) named(FOCUSABLE).get(focus)?.focus({ preventScroll: true });
    scrollTo(0, y);
  };
  settle();
  const fields = named(CONTROLS);
  for (const [name, value] of controls) {
    const field = fields.get(name);
    // A figure's script may still be on its way.
    const figure = field?.closest(":not(:defined)");
    if (figure) await customElements.whenDefined(figure.localName);
    if (!field || signal.aborted) continue;
    field[typeof value === "boolean" ? "checked" : "value"] = value;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
  // By then the browser and Material have gone to the address's anchor.
  requestAnimationFrame(settle);
}

document$.subscribe(() => {
  present.abort();
  const { signal } = (present = new AbortController());
  const visit = returning ? visits().find((each) => each.entries.includes(entry())) : undefined;
  [path, entries, returning] = [location.pathname, visit?.entries ?? [entry()], false];
  if (!visit) return;
  // A link's widget is made once Python has loaded.
  if (visit.figures.length && !named(FIGURES).size) {
    addEventListener("placed", () => queueMicrotask(() => resume(visit, signal)), { once: true, signal });
  } else resume(visit, signal);
});

// Material says where it is going while the old page is still on show.
location$.subscribe((/** @type {URL} */ to) => {
  if (to.pathname === path) return;
  keep();
  entries = [];
});
addEventListener("pagehide", keep);
navigation?.addEventListener("currententrychange", () => {
  if (location.pathname === path && entries.length && !entries.includes(entry())) entries.push(entry());
});

addEventListener("popstate", () => (returning = true), true);
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && (returning = false), true);
