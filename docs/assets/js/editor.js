import { part, ROOT } from "./widget.js";
import { ask } from "./python.js";
import { swap } from "./swap.js";

/** @import { Widget, Setup } from "./widget.js" */

/** The panel that edits a widget's fight. A draft with a mistake stays here until it is mended. */
class RulesEditor extends HTMLElement {
  #widget = /** @type {Widget} */ (this.closest(".widget"));
  #fold = /** @type {HTMLDetailsElement} */ (part(this, "details"));
  /** @type {Setup["encounter"] | null} */
  #draft = null;
  /** The widget's encounter and systems when the form was last drawn. */
  #drawnFor = this.#fold.open ? this.#subject() : "";
  /** Edits wait their turn, so that quick ones build on each other. */
  #queue = Promise.resolve();

  constructor() {
    super();
    this.#fold.addEventListener("toggle", () => this.#follow());
    this.#widget.addEventListener("played", () => this.#follow());
    this.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
      const ticked = target instanceof HTMLInputElement && target.checked;
      this.#edit(target.name, target.type === "checkbox" ? ticked : target.value);
    });
    this.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && target.closest(".sheet")) this.#edit(target.name);
    });
  }

  #subject() {
    return JSON.stringify([this.#widget.setup.encounter, this.#widget.editedSystems]);
  }

  /** Redraws if the fight was changed from elsewhere, as by undo or another example. */
  #follow() {
    this.#queue = this.#queue.then(async () => {
      if (!this.#fold.open || this.#subject() === this.#drawnFor) return;
      this.#draft = null;
      await this.#send(null);
    });
  }

  /**
   * @param {string} name Such as `set:2:hp`.
   * @param {string | boolean} value
   */
  #edit(name, value = "") {
    const [what, at, key] = name.split(":");
    const edit = { do: what, at: at ? Number(at) : null, key, value };
    this.#queue = this.#queue.then(() => this.#send(edit));
  }

  /** @param {{ do: string } | null} edit */
  async #send(edit) {
    const widget = this.#widget;
    const sheet = part(this, ".sheet");
    const setup = { ...widget.setup, encounter: this.#draft ?? widget.setup.encounter };
    const { editedSystems: systems, newcomersArrive: arrives } = widget;
    const request = { kind: "edit", setup, root: ROOT, systems, edit, arrives };
    const reply = await ask(request).catch(() => ({ error: "The editor needs Python." }));
    if (reply.error) return widget.showState(reply.error);

    const known = [...sheet.querySelectorAll(".combatant")].map((e) => e.getAttribute("data-key"));
    await swap(sheet, reply.html);
    this.#draft = reply.valid ? null : reply.setup.encounter;
    if (edit && reply.valid) {
      widget.play({ ...widget.setup, encounter: reply.setup.encounter, answers: reply.setup.answers });
    }
    this.#drawnFor = this.#subject();
    if (edit) this.#openNewcomer(known);
  }

  /** @param {(string | null)[]} known */
  #openNewcomer(known) {
    const folds = [...this.querySelectorAll("details.combatant")];
    const added = folds.find((fold) => !known.includes(fold.getAttribute("data-key")));
    if (!added) return;
    for (const fold of folds) fold.toggleAttribute("open", fold === added);
    const name = /** @type {HTMLInputElement} */ (part(added, "input"));
    name.focus();
    name.select();
  }
}

customElements.define("rules-editor", RulesEditor);
