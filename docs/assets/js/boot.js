/** Starts Pyodide in a worker: the fights' own, or one that runs an example. */

/**
 * @typedef {object} Manifest
 * @property {string} pyodide
 * @property {string} library The zip that Python starts from.
 * @property {string} unpacker
 * @property {string} examples
 * @property {string} catalogues
 * @property {Record<string, string>} packs
 * @property {Record<string, string[]>} needs The packs for a round under each system, besides `round`.
 */

const MANIFEST = new URL("manifest.json", import.meta.url);
const PYTHON = new URL("../python/", import.meta.url);
const PACK_MS = 60_000;
const plainFetch = self.fetch.bind(self);

/** @param {string} name */
export const locate = (name) => new URL(name, PYTHON).href;

/** @param {string} name */
export async function download(name, get = self.fetch) {
  const response = await get(locate(name));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {(manifest: Manifest) => string[]} wanted The names of the packs to start with.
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
  const indexURL = locate(manifest.pyodide);
  const first = wanted(manifest);
  const packs = Promise.all(first.map((name) => download(manifest.packs[name])));
  const unpacker = download(manifest.unpacker);
  // The loader would ask for this only once it had itself arrived.
  import(`${indexURL}pyodide.asm.mjs`).catch(die);
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  progress();

  /** @type {(name: string) => string} */
  const arrived = (name) => `/packs/${manifest.packs[name].split("/")[1]}`;
  const pyodide = await loadPyodide({
    indexURL,
    stdLibURL: locate(manifest.library),
    async fsInit(files, { sitePackages }) {
      files.mkdir("/packs");
      for (const [at, pack] of (await packs).entries()) files.writeFile(arrived(first[at]), pack);
      files.writeFile(`${sitePackages}/sitecustomize.py`, await unpacker);
    },
  });
  progress();

  /** @type {Map<string, Promise<void>>} */
  const added = new Map(first.map((name) => [name, Promise.resolve()]));

  /**
   * Each pack is fetched once. A failure here leaves Python running, and may be tried again.
   * @param {string} name
   */
  function add(name) {
    const adding =
      added.get(name) ??
      download(manifest.packs[name], (url) => plainFetch(url, { signal: AbortSignal.timeout(PACK_MS) })).then((pack) => {
        pyodide.FS.writeFile(arrived(name), pack);
        pyodide.pyimport("sitecustomize").unpack();
      });
    added.set(name, adding);
    adding.catch(() => added.delete(name));
    return adding;
  }

  return { pyodide, manifest, add };
}

/**
 * Pyodide reports no progress, and waits for ever if its WebAssembly fails to arrive. So every
 * download is watched here, which also lets the page tell a slow load from a stalled one.
 * @param {(error: unknown) => void} die
 * @param {() => void} progress
 */
function watchDownloads(die, progress) {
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
