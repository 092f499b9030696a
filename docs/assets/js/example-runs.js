// Runs a reader's code, one piece at a time. Each has a new worker, and so starts clean.

/**
 * @import { Report as FromWorker } from "./example-worker.js"
 * @typedef {FromWorker | { kind: "stopped" }} Report
 */

/** A spare Python takes much memory, so it is not kept for long. */
const SPARE_MS = 180_000;

/** @type {Worker | undefined} Started after a run, so that the next need not wait. */
let spare;
let expiry = 0;
let stopLast = () => {};

const newWorker = () => new Worker(new URL("example-worker.js", import.meta.url), { type: "module" });

function dropSpare() {
  spare?.terminate();
  spare = undefined;
}

function prepareSpare() {
  spare = newWorker();
  // Until it is asked something, all that it can report is a failure.
  spare.onmessage = spare.onerror = dropSpare;
  expiry = setTimeout(dropSpare, SPARE_MS);
}

/**
 * @param {string} code
 * @param {string[]} earlier Code to run first, unheard.
 * @param {(report: Report) => void} tell
 * @returns {() => void} Stops it.
 */
export function run(code, earlier, tell) {
  stopLast();
  clearTimeout(expiry);
  const worker = spare ?? newWorker();
  spare = undefined;
  let started = false;

  /** @param {Report} report */
  function receive(report) {
    if (!worker.onmessage) return;
    if (report.kind === "started") started = true;
    else if (report.kind !== "output") {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      if (started) prepareSpare();
    }
    tell(report);
  }

  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ kind: started ? "crashed" : "unloaded" });
  };
  worker.postMessage({ code, earlier });
  return (stopLast = () => receive({ kind: "stopped" }));
}
