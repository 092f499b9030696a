// Which suits my table? The build has ranked every way of answering; this shows the one given.

import { addressOf } from "./house-rules.js";
import { LinkedForm } from "./linked-form.js";
import { part } from "./widget.js";

/** @param {Node | string} content */
function item(content) {
  const made = document.createElement("li");
  made.append(content);
  return made;
}

class RulesChooser extends LinkedForm {
  /** @type {Record<string, number[]>} */
  #picks = JSON.parse(this.dataset.picks ?? "{}");
  #cards = this.all(".picks > *").map((card) => ({ id: card.dataset.system ?? "", name: part(card, "h3 a").textContent ?? "" }));

  constructor() {
    super();
    part(this, "[name=why]").addEventListener("click", () => {
      part(this, ".results h2").scrollIntoView();
      part(this, ".results h2").focus({ preventScroll: true });
    });
  }

  changed() {
    super.changed();
    // The same picks may have new reasons, so every answer is acknowledged.
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const each of this.all(".summary ol, .picks")) each.animate({ opacity: [0.15, 1] }, 450);
  }

  show() {
    const answers = Object.values(this.values);
    const picks = this.#picks[answers.join(" ")].map((at) => this.#cards[at]);
    for (const each of this.all("[data-system]")) each.hidden = !picks.some(({ id }) => id === each.dataset.system);
    for (const { id } of picks) for (const each of this.all(`[data-system="${id}"]`)) each.parentElement?.append(each);
    for (const each of this.all(".picks [data-answer]")) each.hidden = !answers.includes(each.dataset.answer ?? "");

    const count = picks.length === 2 ? "Two" : "Three";
    part(this, ".results h2").textContent = answers.length ? `${count} for your table` : `${count} places to start`;
    part(this, ".summary ol").replaceChildren(...picks.map(({ name }) => item(name)));
    const pairs = picks.flatMap((one, at) => picks.slice(at + 1).map((other) => [one, other]));
    part(this, ".pairs").replaceChildren(
      ...pairs.map(([one, other]) => {
        const href = `${addressOf("compare", { rule: one.id, with: other.id })}#side-by-side`;
        return item(Object.assign(document.createElement("a"), { href, textContent: `${one.name} against ${other.name}` }));
      }),
    );
  }
}

customElements.define("rules-chooser", RulesChooser);
