// Moving between pages keeps this code running. If the site is published anew meanwhile, the next
// page is meant for other code, and is loaded afresh. Any other is kept for use with no connection.

import { python } from "./python.js";

export const CODE = /js-(\w+)\/[^/]+$/.exec(import.meta.url)?.[1];

/** Time enough for a page to start Python, if it is going to. */
const SETTLING_MS = 1500;

/** The page before may have been left too soon to be kept. */
const read = new Set([document.referrer].filter(Boolean));
let playing = false;

/** Only when nothing else wants the line. */
function keep() {
  if (python.state === "loading" || document.readyState !== "complete" || !navigator.serviceWorker) return;
  playing ||= python.state === "live";
  import("./offline.js").then((offline) => offline.keep([...read], playing), console.warn);
}

const keepSoon = () => setTimeout(keep, SETTLING_MS);

/** @type {any} */ (window).document$.subscribe(() => {
  if (!document.querySelector(`link[href*="css-${CODE}/"]`)) return location.reload();
  read.add(location.origin + location.pathname);
  playing ||= Boolean(document.querySelector(".widget[state]"));
  keepSoon();
});
python.addEventListener("change", keepSoon);
addEventListener("load", keepSoon);
addEventListener("online", keep);
