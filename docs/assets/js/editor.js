import { ask, python } from "./python.js";
import { swap } from "./swap.js";
import { part, ROOT } from "./widget.js";

/** @import { Widget } from "./widget.js" */

/** @param {EventTarget | null} target */
const isField = (target) =>
  target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement;

/** The panel that edits a widget's fight. The widget makes each change, and this shows the form. */
class RulesEditor extends HTMLElement {
  #widget = /** @type {Widget} */ (this.closest(".widget"));
  #fold = /** @type {HTMLDetailsElement} */ (part(this, "details"));
  /** The request for the form that is on show. */
  #drawnFor = "";
  #adding = false;
  #resumed = false;

  constructor() {
    super();
    customElements.whenDefined(this.#widget.localName).then(() => this.#attend());
  }

  #attend() {
    const printed = this.#fold.open && !this.#resumed && part(this, ".sheet").hasChildNodes();
    if (printed) this.#drawnFor = JSON.stringify(this.#request());
    this.#fold.addEventListener("toggle", () => this.#follow());
    this.#widget.addEventListener("played", () => this.#follow());
    this.addEventListener("change", ({ target }) => {
      if (!isField(target)) return;
      const ticked = target instanceof HTMLInputElement && target.checked;
      this.#edit(target.name, target.type === "checkbox" ? ticked : target.value);
    });
    // A pasted block is whole, so it is read without waiting for the focus to leave.
    this.addEventListener("input", (event) => {
      const { target, inputType } = /** @type {InputEvent} */ (event);
      if (target instanceof HTMLTextAreaElement && inputType === "insertFromPaste") {
        this.#edit(target.name, target.value);
      }
    });
    this.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && target.closest(".sheet")) this.#edit(target.name);
    });
  }

  /** How the reader has left it, as plain data for `resume`. */
  get left() {
    const sheet = part(this, ".sheet").innerHTML;
    return sheet ? { sheet, drawnFor: this.#drawnFor } : null;
  }

  /** @param {any} left */
  resume({ sheet, drawnFor }) {
    part(this, ".sheet").innerHTML = sheet;
    [this.#drawnFor, this.#resumed] = [drawnFor, true];
  }

  #request() {
    return { kind: "form", setup: this.#widget.setup, root: ROOT, ...this.#widget.form };
  }

  /**
   * @param {string} name Such as `set:c2:hp`.
   * @param {string | boolean} value
   */
  #edit(name, value = "") {
    const [what, who = "", key = ""] = name.split(":");
    this.#adding = ["add", "copy", "add-side"].includes(what);
    this.#drawnFor = "";
    part(this, ".sheet").ariaBusy = "true";
    this.#widget.edit({ do: what, who, key, value });
  }

  /** A form drawn while an edit waits would show the field as it was before. */
  async #follow() {
    const request = this.#request();
    const asked = JSON.stringify(request);
    if (!this.#fold.open || this.#widget.editsWait || asked === this.#drawnFor) return;
    const reply = await ask(request).catch(() => ({ error: python.trouble || "The editor needs Python." }));
    if (reply.error) return this.#widget.showState(reply.error);
    const current = () => !this.#widget.editsWait && JSON.stringify(this.#request()) === asked;
    const known = [...this.querySelectorAll(".combatant")].map((each) => each.getAttribute("data-key"));
    if (!(await swap(part(this, ".sheet"), reply.html, current))) return;
    // Once typed in, a text area no longer follows its markup, as after Undo it must.
    for (const box of this.querySelectorAll("textarea")) {
      if (box !== document.activeElement) box.value = box.defaultValue;
    }
    this.#drawnFor = asked;
    part(this, ".sheet").ariaBusy = "false";
    if (this.#adding && !(document.activeElement instanceof HTMLInputElement)) this.#openNewcomer(known);
    this.#adding = false;
  }

  /** @param {(string | null)[]} known */
  #openNewcomer(known) {
    const folds = [...this.querySelectorAll("details.combatant")];
    const added = folds.findLast((fold) => !known.includes(fold.getAttribute("data-key")));
    if (!added) return;
    for (const fold of folds) fold.toggleAttribute("open", fold === added);
    const name = /** @type {HTMLInputElement} */ (part(added, "input"));
    name.focus();
    name.select();
  }
}

customElements.define("rules-editor", RulesEditor);
