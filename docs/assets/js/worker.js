/** The worker that loads Pyodide and the rules, and answers requests. Its page is python.js. */

import { boot, locate } from "./boot.js";

/**
 * @import { Manifest } from "./boot.js"
 * @typedef {{ id: number, kind?: string, request: string }} Message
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
/** What was asked while Python loaded is answered before anything more is fetched. */
const WAITING_FIRST_MS = 500;
/** What Python raises for want of a module or a codec. */
const LACKING = /^(ModuleNotFound|Import|Lookup)Error$/;
/** Whether the request under way has failed to get a pack or a catalogue. */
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

/**
 * The library's pack is for a module that the build did not foresee.
 * @param {Manifest} manifest
 */
const ourPacks = ({ packs }) => Object.keys(packs).filter((name) => name !== "library");

/** @param {string} system If the page has only to play a round under one. */
async function load(system) {
  /** @param {Manifest} manifest */
  const wanted = (manifest) => (manifest.needs[system] ? ["round", ...manifest.needs[system]] : ourPacks(manifest));
  const { pyodide, manifest, add } = await boot(wanted, die, () => report({ kind: "progress" }));
  const catalogue = (/** @type {string} */ file) => downloadCatalogue(locate(manifest.catalogues + file));
  pyodide.registerJsModule("downloads", { catalogue });
  const { handle, warm_up } = pyodide.pyimport("rulescore.browser");
  pyodide.runPython("import gc, rulescore.browser.round; gc.freeze(); gc.enable()");
  const fetchOurs = () => Promise.all(ourPacks(manifest).map(add));

  /**
   * A round is tried with what has come. Whatever lacks a module is asked again with more.
   * @param {Message} question
   * @returns {Promise<string>}
   */
  async function reply({ request, kind }) {
    const more = [fetchOurs, () => Promise.all(Object.keys(manifest.packs).map(add))];
    for (let tried = kind !== "round"; ; tried = true) {
      unfetched = true;
      if (tried) await more.shift()?.();
      unfetched = false;
      try {
        return handle(request);
      } catch (error) {
        if (!more.length || !LACKING.test(/** @type {any} */ (error).type)) throw error;
      }
    }
  }

  /** A module at a time, so that no request waits long. */
  async function importTheRest() {
    await fetchOurs();
    const steps = warm_up();
    while (!steps.next().done) await new Promise((resume) => setTimeout(resume));
  }

  return { reply, importTheRest };
}

/**
 * @param {(question: Message) => Promise<string>} reply
 * @param {Message} question
 */
async function answer(reply, question) {
  const { id } = question;
  try {
    report({ kind: "reply", id, reply: await reply(question) });
  } catch (error) {
    // Python outlives its own exceptions. After anything else, the interpreter is unusable.
    if (unfetched || (error instanceof Error && error.name === "PythonError")) {
      report({ kind: unfetched ? "unfetched" : "exception", id, reason: String(error) });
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

// The page gives the worker its system's name.
Promise.all([load(self.name), holdLock()]).then(([{ reply, importTheRest }, lock]) => {
  let turn = Promise.resolve();
  self.addEventListener("message", ({ data }) => (turn = turn.then(() => answer(reply, data))));
  report({ kind: "ready", lock });
  // A request that needs the rest tries again, and tells of a failure.
  setTimeout(() => importTheRest().catch(() => {}), WAITING_FIRST_MS);
}, die);
