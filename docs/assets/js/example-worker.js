/** A worker that runs a reader's code, and is then thrown away. Its page is example-runs.js. */

import { boot, download } from "./boot.js";

/**
 * @typedef {"finished" | "raised" | "flooded" | "crashed" | "unloaded"} Ending
 * @typedef {{ kind: "started" } | { kind: "output", text: string } | { kind: Ending }} Report
 */

/** The most that one run may print, in bytes. */
const MOST = 20_000;

/** @param {Report} message */
const report = (message) => self.postMessage(message);

let loaded = false;
let room = MOST;
const decoder = new TextDecoder();

/** @param {unknown} error */
function die(error) {
  console.warn(String(error));
  report({ kind: loaded ? "crashed" : "unloaded" });
}

/** @param {Uint8Array} bytes */
function write(bytes) {
  if (room >= 0) {
    report({ kind: "output", text: decoder.decode(bytes.slice(0, room), { stream: true }) });
    room -= bytes.length;
    if (room < 0) report({ kind: "flooded" });
  }
  return bytes.length;
}

/** @returns {Promise<(code: string, ...earlier: string[]) => boolean>} */
async function load() {
  const { pyodide, manifest } = await boot(({ packs }) => Object.keys(packs), die);
  pyodide.unpackArchive(await download(manifest.examples), "zip", { extractDir: pyodide.pyimport("sitecustomize").LIBRARY });
  pyodide.runPython("import gc, sys; gc.enable(); sys.stdout.reconfigure(line_buffering=True)");
  pyodide.setStdin({ stdin: () => null });
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  pyodide.pyimport("rulescore");
  // A worker cannot reach the page or its stored fights. Locks are all that it shares with them.
  Reflect.deleteProperty(Object.getPrototypeOf(navigator), "locks");
  loaded = true;
  return pyodide.pyimport("prompt").run;
}

const loading = load();
loading.catch(die);

self.addEventListener("message", async (/** @type {MessageEvent<{ code: string, earlier: string[] }>} */ { data }) => {
  const run = await loading;
  room = MOST;
  report({ kind: "started" });
  report({ kind: run(data.code, ...data.earlier) ? "finished" : "raised" });
});
