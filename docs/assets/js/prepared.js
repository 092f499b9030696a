// A widget's rolls that the build asked Python for, which stand in until Python is live.

import { ask, python } from "./python.js";

const REPLIES = new URL("../replies/", import.meta.url);

/**
 * Whatever the order of its keys. The build's way to the top of the site is a relative one.
 * @param {object} request
 */
const canonical = (request) =>
  JSON.stringify({ ...request, root: "" }, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
  );

export class PreparedRolls {
  /** @type {Record<string, string>} Each file's name, by its seed. */
  #files;
  #unused;

  /** @param {string} listed */
  constructor(listed = "{}") {
    this.#files = JSON.parse(listed);
    this.#unused = Object.keys(this.#files).map(Number);
  }

  /** @returns {number | undefined} */
  takeSeed() {
    if (python.state === "live") return undefined;
    return this.#unused.splice(Math.floor(Math.random() * this.#unused.length), 1)[0];
  }

  /**
   * Python's reply, or the build's to the very same request if that comes first.
   * @param {{ setup: { seed?: number }, [key: string]: any }} request
   * @returns {Promise<any>}
   */
  ask(request) {
    const file = this.#files[String(request.setup.seed)];
    if (!file || python.state === "live") return ask(request);
    const prepared = fetch(new URL(`${file}.json`, REPLIES), { priority: "high" }).then(async (response) => {
      const kept = await response.json();
      if (canonical(kept.request) !== canonical(request)) throw new Error("The fight has been changed.");
      return kept.reply;
    });
    return Promise.any([prepared, ask(request)]);
  }
}
