/**
 * The page's side of the one Python worker. A module runs once however often the reader moves
 * between pages, so every widget shares it.
 */

/**
 * @import { Message, Report } from "./worker.js"
 * @typedef {"idle" | "loading" | "live" | "error"} State
 * @typedef {{ resolve: (value?: any) => void, reject: (error: Error) => void }} Waiter
 */

/** A load that shows no progress for this long has stalled. */
const STALL_MS = 45_000;

const UNFETCHED = "Some rules or spells could not be downloaded. Nothing is lost: check the connection and try again.";

/** The place of the load itself among the requests, which count from 1. */
const LOAD = 0;

/** @type {State} */
let state = "idle";
/** @type {Worker | undefined} */
let worker;
/** @type {Promise<void> | undefined} */
let loading;
/** @type {Map<number, Waiter>} */
const waiting = new Map();
let lastId = LOAD;
let watchdog = 0;
let trouble = "";

class Python extends EventTarget {
  get state() {
    return state;
  }

  /** For the reader: what failed, if Python itself runs. Asking again may mend it. */
  get trouble() {
    return trouble;
  }
}

/** Fires "change" whenever its `state` does. */
export const python = new Python();

/**
 * Loads Python, once. After a failure, another call tries again with a fresh worker.
 * @param {string} system If that is all that the page needs at first, the rest is left until later.
 * @returns {Promise<void>}
 */
export function start(system = "") {
  if (loading) return loading;
  const attempt = (loading = waitFor(LOAD));
  // `python.state` tells of a failure, so a caller need not catch it.
  attempt.catch(() => {});
  enter("loading");
  expectProgress();
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: system });
    worker.onmessage = (event) => receive(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "worker.js did not load");
    };
  } catch (error) {
    // Such as on a page opened from disk.
    fail(String(error));
  }
  return attempt;
}

/**
 * Sends a request to `rulescore.browser.handle`, starting Python first if need be.
 * Rejects if Python cannot load or get a download, raises an exception, or dies of the request
 * twice. Python keeps nothing between requests, so a new worker can take over at any time.
 * @param {{ kind?: string, [key: string]: any }} request
 * @returns {Promise<any>}
 */
export async function ask(request) {
  /** @type {Message} */
  const message = { id: ++lastId, kind: request.kind, request: JSON.stringify(request) };
  await start(request.kind === "round" ? request.setup?.system : "");
  const first = worker;
  const reply = await send(message).catch(async (error) => {
    if (worker === first) throw error;
    await start();
    return send(message);
  });
  return JSON.parse(reply);
}

/**
 * @param {Message} message
 * @returns {Promise<string>}
 */
function send(message) {
  const reply = waitFor(message.id);
  worker?.postMessage(message);
  return reply;
}

/** @param {Report} report */
function receive(report) {
  switch (report.kind) {
    case "progress":
      if (state === "loading") expectProgress();
      break;
    case "ready":
      clearTimeout(watchdog);
      if (report.lock) watchForDeath(report.lock);
      take(LOAD)?.resolve();
      enter("live");
      break;
    case "reply":
      if (trouble) enter("live");
      take(report.id)?.resolve(report.reply);
      break;
    case "exception":
      if (trouble) enter("live");
      take(report.id)?.reject(new Error(report.reason));
      break;
    case "unfetched":
      // In this state a widget keeps what was asked of it, and offers to try again.
      enter("error", UNFETCHED);
      take(report.id)?.reject(new Error(report.reason));
      break;
    case "dead":
      fail(report.reason);
  }
}

/** @param {string} lock Held by the worker for as long as it lives. */
function watchForDeath(lock) {
  const watched = worker;
  navigator.locks.request(lock, () => worker === watched && fail("the browser stopped it"));
}

/** @param {string} reason */
function fail(reason) {
  clearTimeout(watchdog);
  if (worker) {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  }
  worker = loading = undefined;
  const error = new Error(`Python is not running: ${reason}`);
  console.warn(error.message);
  for (const waiter of waiting.values()) waiter.reject(error);
  waiting.clear();
  // One that has run can run again, and the next request starts it.
  enter(state === "live" ? "idle" : "error");
}

function expectProgress() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => fail("the download stalled"), STALL_MS);
}

/** @param {State} next */
function enter(next, why = "") {
  state = next;
  trouble = why;
  python.dispatchEvent(new Event("change"));
}

/**
 * @param {number} id
 * @returns {Promise<any>}
 */
function waitFor(id) {
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

/** @param {number} id */
function take(id) {
  const waiter = waiting.get(id);
  waiting.delete(id);
  return waiter;
}
