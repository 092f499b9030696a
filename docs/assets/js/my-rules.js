// A DM's own readings, in the widgets of a page. The page's example is left as it is printed.

import { myReadings } from "./shelves.js";
import { part } from "./widget.js";

/** @import { Widget } from "./widget.js" */

class Offer {
  #widget;
  #line = Object.assign(document.createElement("p"), { className: "mine control" });
  #words = this.#line.appendChild(document.createElement("span"));
  #button = this.#line.appendChild(Object.assign(document.createElement("button"), { type: "button" }));

  /** @param {Widget} widget */
  constructor(widget) {
    this.#widget = widget;
    part(widget, ".byline").after(this.#line);
    this.#button.addEventListener("click", () => {
      widget.toggleAttribute("data-declined", Boolean(this.#added));
      if (this.#added) this.#withdraw();
      else this.#apply();
      widget.play(widget.setup);
    });
    widget.addEventListener("leaving", () => this.#added || "declined" in widget.dataset || this.#apply());
    widget.addEventListener("example", () => this.#withdraw());
    widget.addEventListener("played", () => this.#show());
    this.#show();
  }

  /**
   * While they are in use, what they added to the set-up. The widget holds it, so that Back finds it.
   * @returns {Record<string, string> | null}
   */
  get #added() {
    return JSON.parse(this.#widget.dataset.added ?? "null");
  }

  get #compares() {
    return this.#widget.localName === "rules-compare";
  }

  get #mine() {
    const { systems, setup } = /** @type {Widget & { systems?: string[] }} */ (this.#widget);
    const shown = this.#compares ? systems : [setup.system];
    return Object.entries(myReadings()).filter(([id]) => !shown || shown.includes(id));
  }

  /** Whatever the example or the reader has switched stays as it is. */
  #apply() {
    const { setup, dataset } = this.#widget;
    if (!this.#mine.length) return;
    const switched = { ...setup.encounter.rulings, ...setup.rulings };
    const own = this.#compares ? [] : Object.entries(this.#mine[0][1]);
    dataset.added = JSON.stringify(Object.fromEntries(own.filter(([dispute]) => !(dispute in switched))));
    if (this.#compares) dataset.ownReadings = JSON.stringify(myReadings());
    this.#widget.setup = { ...setup, rulings: { ...this.#added, ...setup.rulings } };
  }

  #withdraw() {
    const { setup, dataset } = this.#widget;
    const others = Object.entries(setup.rulings ?? {}).filter(([dispute, each]) => this.#added?.[dispute] !== each);
    this.#widget.setup = { ...setup, rulings: Object.fromEntries(others) };
    delete dataset.ownReadings;
    delete dataset.added;
  }

  #show() {
    this.#line.hidden = !this.#mine.length;
    this.#line.classList.toggle("in-use", Boolean(this.#added));
    this.#words.textContent = this.#added ? "Played by your rules." : "Played by the page’s readings.";
    this.#button.textContent = this.#added ? "Use the page’s" : "Use my rules";
  }
}

/** A link's widget is made later, and is not among these. */
export function offerInWidgets() {
  for (const widget of document.querySelectorAll(".rules-round > .widget, .rules-compare > .widget")) {
    if (!widget.querySelector(".mine")) new Offer(/** @type {Widget} */ (widget));
  }
}
