import { keepingFocus } from "./access.js";

/** Settles once no finger or mouse button is down, and its click has been delivered. */
let released = Promise.resolve();

addEventListener("pointerdown", (event) => {
  // A menu's list swallows the release.
  if (event.target instanceof HTMLSelectElement) return;
  released = new Promise((resolve) => {
    const done = () => setTimeout(resolve, 30);
    addEventListener("pointerup", done, { once: true });
    addEventListener("pointercancel", done, { once: true });
    setTimeout(resolve, 1000);
  });
});

/**
 * Brings an element's contents up to date without disturbing the reader. Only what differs is
 * touched, so folds stay open, and the focus, a menu's list and a half-typed word stay put.
 * @param {Element} element
 * @param {string} html
 * @param {() => boolean} stillWanted
 * @returns {Promise<boolean>} Whether it was.
 */
export async function swap(element, html, stillWanted = () => true) {
  // Leaving a field plays its change. Moving things under the same tap would make it miss.
  await released;
  if (!stillWanted()) return false;
  const template = document.createElement("template");
  template.innerHTML = html;
  keepingFocus(() => matchChildren(element, template.content));
  return true;
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element
    ? [node.nodeName, ...["data-key", "name", "data-for"].map((a) => node.getAttribute(a))].join()
    : node.nodeName;

/**
 * @param {Node} old
 * @param {Node} wanted
 */
function matchChildren(old, wanted) {
  let next = old.firstChild;
  for (const child of [...wanted.childNodes]) {
    const id = identity(child);
    let same = next;
    while (same && identity(same) !== id) same = same.nextSibling;
    if (!same) {
      old.insertBefore(child, next);
      continue;
    }
    removeUntil(next, same);
    next = same.nextSibling;
    match(same, child);
  }
  removeUntil(next, null);
}

/**
 * @param {ChildNode | null} node
 * @param {ChildNode | null} end
 */
function removeUntil(node, end) {
  while (node && node !== end) {
    const following = node.nextSibling;
    node.remove();
    node = following;
  }
}

/**
 * @param {Node} old
 * @param {Node} wanted
 */
function match(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  const typing = old === document.activeElement && old.getAttribute("value") === wanted.getAttribute("value");
  const value = "value" in wanted ? String(wanted.value) : "";
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  matchChildren(old, wanted);
  if (old instanceof HTMLSelectElement) old.value = value;
  if (old instanceof HTMLInputElement) {
    old.checked = old.defaultChecked;
    if (!typing) old.value = old.defaultValue;
  }
}
