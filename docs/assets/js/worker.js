/** The worker that loads Pyodide and the rules, and answers requests. Its page is python.js. */

import { boot, locate } from "./boot.js";

/**
 * @typedef {{ id: number, request: string }} Message
 * @typedef {{ kind: "progress" }
 *   | { kind: "ready", lock: string }
 *   | { kind: "dead", reason: string }
 *   | { kind: "reply", id: number, reply: string }
 *   | { kind: "exception" | "unfetched", id: number, reason: string }} Report
 */

/** @param {Report} message */
const report = (message) => self.postMessage(message);

/** @param {unknown} error */
const die = (error) => report({ kind: "dead", reason: String(error) });

const CATALOGUE_MS = 20_000;
/** Whether the request under way has failed to get a catalogue. */
let unfetched = false;

/**
 * Python asks in the middle of a request and cannot wait on a promise, so this blocks.
 * @param {string} url
 */
function downloadCatalogue(url) {
  unfetched = true;
  const download = new XMLHttpRequest();
  download.open("GET", url, false);
  download.timeout = CATALOGUE_MS;
  download.send();
  // A network's sign-in page answers 200 too.
  if (download.status !== 200 || !download.responseText.startsWith("name")) {
    throw new Error(`${url} answered ${download.status}, and no catalogue`);
  }
  unfetched = false;
  return download.responseText;
}

/** @returns {Promise<(request: string) => string>} */
async function load() {
  const { pyodide, manifest, archives } = await boot(["package"], die, () => report({ kind: "progress" }));
  // Imported straight from the archive, so that a page pays only for the modules it uses.
  pyodide.FS.writeFile("/rulescore.zip", archives[0]);
  pyodide.pyimport("sys").path.append("/rulescore.zip");
  const catalogue = (/** @type {string} */ file) => downloadCatalogue(locate(manifest.catalogues + file));
  pyodide.registerJsModule("downloads", { catalogue });
  return pyodide.pyimport("rulescore.browser").handle;
}

/**
 * @param {(request: string) => string} handle
 * @param {Message} question
 */
function answer(handle, { id, request }) {
  unfetched = false;
  try {
    report({ kind: "reply", id, reply: handle(request) });
  } catch (error) {
    // Python outlives its own exceptions. After anything else, the interpreter is unusable.
    if (error instanceof Error && error.name === "PythonError") {
      report({ kind: unfetched ? "unfetched" : "exception", id, reason: error.message });
    } else {
      die(error);
    }
  }
}

/** A worker can be killed without a word. The page sees that when this lock comes free. */
function holdLock() {
  const lock = `python-${Math.random()}`;
  return new Promise((held) => {
    // Plain HTTP has no locks, and nor has a browser that refuses storage.
    if (!navigator.locks) held("");
    else navigator.locks.request(lock, () => new Promise(() => held(lock))).catch(() => held(""));
  });
}

Promise.all([load(), holdLock()]).then(([handle, lock]) => {
  self.addEventListener("message", (event) => answer(handle, event.data));
  report({ kind: "ready", lock });
}, die);
