/** Starts Pyodide in a worker: the fights' own, or one that runs an example. */

/** @typedef {Record<"pyodide" | "library" | "wheel" | "package" | "catalogues" | "examples", string>} Manifest */

const MANIFEST = new URL("manifest.json", import.meta.url);
const PYTHON = new URL("../python/", import.meta.url);

/** @param {string} name */
export const locate = (name) => new URL(name, PYTHON).href;

/**
 * @param {(keyof Manifest)[]} wanted Archives to download meanwhile.
 * @param {(error: unknown) => void} die Told of any failure that rejects no promise of ours.
 * @param {() => void} progress
 */
export async function boot(wanted, die, progress = () => {}) {
  watchDownloads(die, progress);
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    die(event.reason);
  });
  /** @type {Manifest} */
  const manifest = await (await fetch(MANIFEST)).json();
  const downloads = wanted.map(async (name) => new Uint8Array(await (await fetch(locate(manifest[name]))).arrayBuffer()));
  const [pyodide, archives] = await Promise.all([interpreter(manifest, progress), Promise.all(downloads)]);
  progress();
  return { pyodide, manifest, archives };
}

/**
 * @param {Manifest} manifest
 * @param {() => void} progress
 */
async function interpreter(manifest, progress) {
  const indexURL = locate(manifest.pyodide);
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  progress();
  const [stdLibURL, wheel] = [manifest.library, manifest.wheel].map(locate);
  return loadPyodide({ indexURL, stdLibURL, packages: [wheel] });
}

/**
 * Pyodide reports no progress, and waits for ever if its WebAssembly fails to arrive. So every
 * download is watched here, which also lets the page tell a slow load from a stalled one.
 * @param {(error: unknown) => void} die
 * @param {() => void} progress
 */
function watchDownloads(die, progress) {
  const plainFetch = self.fetch;
  self.fetch = async (resource, options) => {
    try {
      const response = await plainFetch(resource, options);
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
      response.clone().body?.pipeTo(new WritableStream({ write: progress })).catch(die);
      return response;
    } catch (error) {
      die(error);
      throw error;
    }
  };
}
