import "./deployment.js";
import "./round.js";
import "./compare.js";
import "./odds.js";
import "./editor.js";
import "./layers.js";
import "./menu.js";
import "./place.js";
import "./spells.js";
import { hasOwnReadings } from "./keeping.js";

// The rest are fetched when they are wanted, so that most visits are spared them.
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.name === "cite") import("./cite.js").then(({ cite }) => cite(target));
});
const runExamples = () => document.querySelector("rules-example:not(details:not([open]) *)") && import("./example.js");
addEventListener("toggle", runExamples, true);
/** @type {any} */ (window).document$.subscribe(() => {
  if (document.querySelector("rules-table")) import("./tracker.js");
  if (document.querySelector("rules-link")) import("./link.js");
  if (document.querySelector("rules-workshop")) import("./workshop.js");
  if (document.querySelector("rules-frames")) import("./frames.js");
  if (document.querySelector("rules-chooser")) import("./chooser.js");
  if (document.querySelector("rules-features")) import("./features.js");
  runExamples();
  if (document.querySelector("rules-card")) import("./card.js");
  if (document.querySelector("rules-compare .systems")) import("./house-rules.js").then((each) => each.offerToCompare());
  if (hasOwnReadings()) import("./my-rules.js").then((each) => each.offerInWidgets());
});
