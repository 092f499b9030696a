// Answers Material's search box, in place of its own worker. Every page starts it, and most visits
// never search, so the rest waits for the box to be focused.

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];

/** @type {Promise<((query: string) => object[][]) | undefined> | undefined} */
let preparing;

/** A failure is tried again. */
const prepare = () =>
  (preparing ??= import("./search.js").then(({ searcher }) => searcher()).catch(() => (preparing = undefined)));

new BroadcastChannel("search").onmessage = prepare;

let latest = "";
addEventListener("message", async ({ data: { type, data } }) => {
  if (type === SETUP) postMessage({ type: READY });
  if (type !== QUERY) return;
  latest = data;
  const search = data.trim() && (await prepare());
  if (latest === data) postMessage({ type: RESULT, data: { items: search ? search(data) : [] } });
});
