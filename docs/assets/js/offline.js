// The page's side of the service worker, which keeps the site for use with no connection.

import { CODE } from "./deployment.js";
import { python } from "./python.js";

const SCRIPT = new URL("../../service-worker.js", import.meta.url);

/** Fires "change" when the worker reports. */
export const offline = Object.assign(new EventTarget(), {
  /** @type {"unknown" | "busy" | "ready" | "lacking"} Whether this build's table would open. */
  state: "unknown",
  /** Whether another tab may be running a newer build. */
  outdated: false,
});

/** @type {Promise<ServiceWorkerRegistration | void> | undefined} */
let registered;
const wish = { code: CODE, playing: false, sparing: Boolean(/** @type {any} */ (navigator).connection?.saveData) };

/**
 * @param {string[]} read The pages that this tab has shown. The first came before there was a worker.
 * @param {boolean} playing Whether any of them has a use for Python.
 */
export function keep(read, playing) {
  Object.assign(wish, { read, playing });
  send();
}

/** At the reader's own request, even one who is saving data. */
export function keepEverything() {
  Object.assign(wish, { playing: true, sparing: false });
  send();
}

async function send() {
  const registration = await (registered ??= register());
  const next = registration?.active && registration.waiting;
  if (next) offline.outdated = true;
  // WebKit drops the downloads of a worker that is replaced, so the tab in use chooses the moment.
  if (python.state === "loading" || (next && document.hidden)) return;
  if (next) return next.postMessage("Take over");
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: { code, ready, busy } }) => {
    offline.outdated = code !== CODE;
    enter(ready ? "ready" : (busy || registration?.installing) && !wish.sparing ? "busy" : "lacking");
  };
  registration?.active?.postMessage(wish, [port2]);
}

async function register() {
  try {
    const registration = await navigator.serviceWorker.register(SCRIPT);
    const watch = (worker = registration.installing) =>
      worker?.addEventListener("statechange", () => {
        if (registration.active && ["installed", "redundant"].includes(worker.state)) send();
        else if (worker.state === "redundant") failed();
      });
    watch();
    registration.addEventListener("updatefound", () => watch());
    if (registration.active) registration.update().catch(() => {});
    return registration;
  } catch {
    // There is no connection, or the browser refuses us storage.
    failed();
  }
}

function failed() {
  registered = undefined;
  enter("lacking");
}

/** @param {typeof offline.state} state */
function enter(state) {
  offline.state = state;
  offline.dispatchEvent(new Event("change"));
}

document.addEventListener("visibilitychange", () => registered && !document.hidden && send());
navigator.serviceWorker?.addEventListener("controllerchange", () => registered && send());
// It asks before it clears an older build.
navigator.serviceWorker?.addEventListener("message", ({ ports }) => ports[0]?.postMessage(CODE));
