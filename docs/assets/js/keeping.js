// A DM's fight, kept in this browser and saved to a file.

/** @import { Setup } from "./widget.js" */

/** @typedef {{ past: Setup[], present: Setup, future: Setup[] }} History */

const FORMAT = 1;
const KEY = "who-strikes-first/table";
const STEPS_STORED = 40;

/** @returns {History | null} */
export function recall() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return stored?.format === FORMAT ? stored : null;
  } catch {
    return null;
  }
}

/**
 * @param {History} history
 * @returns {boolean} Whether the browser let it be stored.
 */
export function keep({ past, present, future }) {
  const recent = { past: past.slice(-STEPS_STORED), present, future: future.slice(-STEPS_STORED) };
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, ...recent }));
    return true;
  } catch {
    return false;
  }
}

/**
 * Puts a fight on the table. The one that was there is a step of undo away.
 * @param {Setup} setup
 */
export function bringToTable(setup) {
  const history = recall();
  const past = history ? [...history.past, history.present] : [];
  return keep({ past, present: setup, future: [] });
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {Setup} setup */
export function saveToFile({ encounter, rulings, ...saved }) {
  const file = { format: FORMAT, ...encounter, rulings: { ...encounter.rulings, ...rulings }, saved };
  const text = JSON.stringify(file, null, 2);
  download(`${encounter.title || "fight"}.json`, new Blob([text], { type: "application/json" }));
}

/**
 * @param {File} file
 * @returns {Promise<string>} Its bytes in base 64, for Python to read.
 */
export async function contentOf(file) {
  // Enough for Python to see that a file is past its limit.
  const bytes = new Uint8Array(await file.slice(0, 2 ** 19).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
