// Keeps the site for use with no connection. Its page is offline.js.
//
// Each build has a cache of its own, which takes only that build's files and pages. A page comes
// from the network if it can. A file with a digest in its address comes from any cache that has it.

/* global BUILD, self, caches */

/**
 * listing.py writes BUILD above this.
 * @typedef {object} Build
 * @property {string} id
 * @property {string} code The digest in the address of its scripts.
 * @property {Record<string, string>} small What any page needs: each file's integrity, by address.
 * @property {Record<string, string>} large Python, and what search reads. The CDN's files have none.
 * @property {Record<string, string>} pages Each one's title, as HTML.
 * @property {string[]} tools The pages that are kept with Python, whether read or not.
 * @property {string} unread The page that stands in for any that is not kept.
 */

const ROOT = self.registration.scope;
/** Other sites may share the origin, and so its caches. */
const OURS = `who-strikes-first ${ROOT} `;
const CACHE = `${OURS}${BUILD.code} ${BUILD.id}`;
/** The entry that a cache gains once it has all that the table needs. */
const WHOLE = "whole";
/** How many older builds may stay on the chance that they are wanted. */
const SPARES = 3;

/** How long the network has when there is a copy to show, and when there is none. */
const [BRIEF_MS, PATIENT_MS] = [3_000, 20_000];
const DOWNLOAD_MS = 180_000;
const TAB_MS = 1_000;
/** An author's server may be slow because it is building, and its last build must not show. */
const PREVIEWING = self.location.hostname === "localhost";

/** @param {string} path */
const address = (path) => new URL(path, ROOT).href;
/** @param {number} ms */
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const nothing = () => undefined;
/** @param {string} path */
const isPage = (path) => Object.hasOwn(BUILD.pages, path);
/** @param {string} path */
const neverChanges = (path) => /^(assets\/.+\/|https:)/.test(path);

/** @param {string} url Outside the site, its whole address. */
const pathOf = (url) => url.replace(ROOT, "").replace(/[?#].*/, "").replace(/(^|\/)index\.html$/, "$1");

// What is kept

/**
 * @param {string} cacheName
 * @param {string} path
 */
const inCache = (cacheName, path) => caches.match(address(path), { cacheName, ignoreVary: true });

/**
 * @param {string} name A cache's.
 * @param {string} code
 */
const holds = (name, code) => name.startsWith(`${OURS}${code} `);

/** The latest first. */
const olderBuilds = async () => (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE).reverse();

/** @param {string[]} names */
async function wholeAmong(names) {
  const marks = await Promise.all(names.map((name) => inCache(name, WHOLE)));
  return names.filter((_, at) => marks[at]);
}

/**
 * An older build that is whole goes before a newer one whose Python has yet to arrive.
 * @param {string} path
 */
async function kept(path) {
  const names = [CACHE, ...(await olderBuilds())];
  for (const name of neverChanges(path) ? names : new Set([...(await wholeAmong(names)), ...names])) {
    const response = await inCache(name, path);
    if (response) return response;
  }
}

/** @param {string[]} names */
async function pagesIn(names) {
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return [...new Set(requests.flat().map(({ url }) => pathOf(url)))].filter(isPage);
}

// Filling the cache

/**
 * @param {string} path
 * @param {Response} response It is read to the end, and if it breaks off nothing is kept.
 */
const put = async (path, response) => (await caches.open(CACHE)).put(address(path), response);

/**
 * The scripts and styles that a page loads. A sign-in portal's has none of ours, nor has half a page.
 * @param {Response} response
 */
async function codeOf(response) {
  const html = response.status === 200 && !response.redirected ? await response.clone().text() : "";
  const code = [...html.matchAll(/ (?:href|src)="[./]*(assets\/[^"]+\.(?:css|js))"/g)].map(([, path]) => path);
  return html.includes("</html>") && code.some((path) => path.startsWith("assets/js-")) ? code : undefined;
}

/** @param {Response} response Not the page that a portal, or a host that lacks the file, sends instead. */
const isFile = ({ status, headers }) => status === 200 && !headers.get("Content-Type")?.includes("html");

/** @param {string[] | undefined} code */
const isThisBuilds = (code) => code?.every((path) => path in BUILD.small);

/**
 * @param {string} path
 * @param {RequestInit} options
 */
const download = (path, options) => fetch(address(path), { priority: "low", signal: AbortSignal.timeout(DOWNLOAD_MS), ...options });

/** @param {string} path */
async function keepPage(path) {
  if (await inCache(CACHE, path)) return;
  const response = await download(path, { cache: "no-cache" });
  if (!isThisBuilds(await codeOf(response))) throw new Error(`${path} is not this build's.`);
  await put(path, response);
}

/** @param {[path: string, integrity: string]} file */
async function keepFile([path, integrity]) {
  if (await inCache(CACHE, path)) return;
  const unchanged = neverChanges(path) && (await kept(path));
  if (unchanged) return put(path, unchanged);
  const from = async (/** @type {RequestCache} */ cache) => {
    const response = await download(path, { cache, integrity });
    if (!isFile(response)) throw new Error(`${path} did not arrive.`);
    await put(path, response);
  };
  // The page has just loaded most of these, so the browser's own cache is tried first.
  await from("force-cache").catch(() => from("reload"));
}

const keepSmall = () => Promise.all([...Object.entries(BUILD.small).map(keepFile), keepPage(BUILD.unread)]);

async function keepLarge() {
  // One at a time, which leaves the line to the reader.
  for (const file of Object.entries(BUILD.large)) await keepFile(file);
  await Promise.all(BUILD.tools.map(keepPage));
  await put(WHOLE, new Response());
}

/**
 * @typedef {object} Wish
 * @property {string} code That which the tab runs.
 * @property {string[]} [read] Addresses.
 * @property {boolean} playing Whether the reader has a use for Python.
 * @property {boolean} sparing Whether nothing large may be fetched.
 */

/** @param {Wish} wish What fails is tried again at the next. */
async function fill({ read = [], playing, sparing }) {
  await keepSmall();
  await Promise.allSettled(read.map(pathOf).filter(isPage).map(keepPage));
  if (sparing) return;
  const older = await olderBuilds();
  if (playing || (await wholeAmong(older)).length) await keepLarge();
  for (const path of await pagesIn(older)) await keepPage(path);
}

// Clearing older builds

/** Each open tab's code. A tab that the browser has frozen gives none. */
async function codeInTabs() {
  const ask = (/** @type {Client} */ tab) =>
    new Promise((answer) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => answer(data);
      tab.postMessage("Which code?", [port2]);
    });
  return Promise.all((await self.clients.matchAll()).map((tab) => Promise.race([ask(tab), pause(TAB_MS)])));
}

async function clearOlder() {
  const older = await olderBuilds();
  if (!older.length) return;
  const [tabs, [standby], pages] = await Promise.all([codeInTabs(), wholeAmong([CACHE, ...older]), pagesIn([CACHE])]);
  // The next build's cache would pass for an older one.
  if (self.registration.installing || self.registration.waiting) return;
  for (const [age, name] of older.entries()) {
    const inUse = tabs.some((code) => code !== BUILD.code && holds(name, code));
    const mayBeWanted = tabs.includes(undefined) || (await pagesIn([name])).some((path) => !pages.includes(path));
    if (!(inUse || name === standby || (mayBeWanted && age < SPARES))) await caches.delete(name);
  }
}

// Answering

/** It is shown at another page's address, so its links are made absolute. */
async function unreadPage() {
  const html = await (await kept(BUILD.unread))?.text();
  if (!html) return Response.error();
  const held = await pagesIn([CACHE, ...(await olderBuilds())]);
  const listed = [...new Set([...BUILD.tools, ...Object.keys(BUILD.pages)])].filter((path) => held.includes(path) && path !== "link/");
  const items = listed.map((path) => `<li><a href="${address(path)}">${BUILD.pages[path]}</a></li>`).join("");
  const page = html.replace(/"\.\.(\/|(?="))/g, () => `"${ROOT}`).replace("<!-- kept -->", () => items && `<p>These open with no signal:</p><ul>${items}</ul>`);
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/**
 * The host's answer, once all of it has come. Nothing if it is broken, or is somebody else's.
 * @param {Request} request
 * @param {string} path
 */
async function fromNetwork(request, path) {
  const response = await fetch(request);
  // The host may have moved the page, or taken it away.
  if (response.type === "opaqueredirect" || [401, 404, 410].includes(response.status)) return { response, sound: true };
  if (!isPage(path)) {
    await response.clone()[path.endsWith(".json") ? "json" : "blob"]();
    return { response, sound: isFile(response) };
  }
  const code = await codeOf(response);
  if (isThisBuilds(code)) await put(path, response.clone()).catch(nothing);
  return { response, sound: Boolean(code) };
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function networkFirst(event, path) {
  const arriving = fromNetwork(event.request, path).catch(nothing);
  // A page that comes too late to be shown is still kept.
  event.waitUntil(Promise.race([arriving, pause(PATIENT_MS)]));
  const copy = await kept(path).catch(nothing);
  const waitsForIt = PREVIEWING || !(copy || isPage(path));
  const arrived = await (waitsForIt ? arriving : Promise.race([arriving, pause(copy ? BRIEF_MS : PATIENT_MS)]));
  if (arrived && (arrived.sound || PREVIEWING || !copy)) return arrived.response;
  return copy ?? (isPage(path) ? unreadPage() : Response.error());
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (request.method !== "GET" || path.startsWith("assets/replies/")) return;
  if (neverChanges(path)) {
    event.respondWith(kept(path).catch(nothing).then((copy) => copy ?? fetch(request)));
  } else if (isPage(path) || path in BUILD.small || path in BUILD.large) {
    event.respondWith(networkFirst(event, path));
  } else if (isPage(`${path}/`)) {
    event.respondWith(Response.redirect(address(`${path}/${new URL(request.url).search}`)));
  }
});

self.addEventListener("install", (event) => event.waitUntil(keepSmall()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

/** Wishes take turns, so that nothing is downloaded twice. */
let turn = Promise.resolve();

self.addEventListener("message", (event) => {
  // No tab need close first: each goes on finding its own build's files.
  if (event.data === "Take over") return event.waitUntil(self.skipWaiting());
  const report = async (/** @type {boolean} */ busy) => {
    const whole = await wholeAmong([CACHE, ...(await olderBuilds())]);
    event.ports[0].postMessage({ code: BUILD.code, ready: whole.some((name) => holds(name, event.data.code)), busy });
  };
  const told = report(true);
  const grant = async () => {
    await told;
    await fill(event.data).catch(console.warn);
    await clearOlder();
    await report(false);
  };
  event.waitUntil((turn = turn.then(grant).catch(console.warn)));
});
