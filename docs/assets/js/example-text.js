// The text of an example: its code without the prompts, and the reader's edits to it.

/** Edits last as long as the tab, and take none of the room in which fights are stored. */
const KEY = "who-strikes-first/example";

/** @type {Map<string, string | null>} For a browser that refuses storage. */
const edits = new Map();

/** @param {string} printed A script, or a transcript of the prompt. */
export function codeOf(printed) {
  if (!printed.startsWith(">>>")) return printed.trimEnd();
  const statements = printed.match(/^>>>.*(\n\.\.\.( .*)?$)*/gm) ?? [];
  return statements.join("\n").replace(/^... ?/gm, "");
}

/**
 * An example is known by its code, so an edit cannot land on another when the page changes.
 * @param {string} original
 */
const keyOf = (original) => `${KEY}${location.pathname}\n${original}`;

/** @param {string} original */
export function recallEdit(original) {
  const key = keyOf(original);
  try {
    return edits.has(key) ? edits.get(key) : sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} original
 * @param {string} code
 */
export function keepEdit(original, code) {
  const key = keyOf(original);
  edits.set(key, code === original ? null : code);
  try {
    if (code === original) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, code);
  } catch {
    // It is still kept until the page is loaded afresh.
  }
}
