// The foot of the table: whether it will work offline, and whether the browser will keep the fight.

import { keepEverything, offline } from "./offline.js";
import { askToPersist, safety } from "./storage.js";

export class Assurance {
  #foot;
  #draw = () => this.draw();

  /** @param {HTMLElement} foot It holds every sentence, and shows those that are true. */
  constructor(foot) {
    this.#foot = foot;
    foot.querySelector("[name=download]")?.addEventListener("click", keepEverything);
  }

  connect() {
    offline.addEventListener("change", this.#draw);
    this.draw();
  }

  disconnect() {
    offline.removeEventListener("change", this.#draw);
  }

  askToPersist() {
    askToPersist().then(this.#draw);
  }

  async draw() {
    const truths = [await safety(), offline.state];
    for (const each of this.#foot.querySelectorAll("span")) each.hidden = !truths.some((truth) => truth === each.dataset.if);
  }
}
