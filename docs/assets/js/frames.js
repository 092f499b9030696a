import { announce } from "./access.js";

/** A figure whose every setting the build has played. It shows the frame for the one chosen. */
class RulesFrames extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", ({ isTrusted, target }) => {
      const about = /** @type {Element} */ (target).closest(".guess")?.getAttribute("data-about");
      // A guess that Back puts back must not move the control again.
      if (about && isTrusted) this.#set(about);
      const [frame, reply] = this.#show();
      if (isTrusted) announce((about ? reply?.textContent : frame?.dataset.says) ?? "");
    });
    this.#show();
  }

  /** @param {string} name */
  #inputs(name) {
    return /** @type {HTMLInputElement[]} */ ([...this.querySelectorAll(`[name="${name}"]`)]);
  }

  /** @param {string} value */
  #set(value) {
    for (const input of this.#inputs(String(this.dataset.control))) {
      if (input.type === "range") input.value = value;
      else input.checked = input.value === value;
    }
  }

  #show() {
    const { control } = this.dataset;
    return [this.#showOnly("frame", String(control)), this.#showOnly("reply", `${control}-guess`)];
  }

  /**
   * @param {string} kind
   * @param {string} name That of the inputs which choose among them.
   */
  #showOnly(kind, name) {
    const value = this.#inputs(name).find((each) => each.type === "range" || each.checked)?.value ?? "";
    const all = /** @type {HTMLElement[]} */ ([...this.querySelectorAll(`[data-${kind}]`)]);
    for (const each of all) each.hidden = each.dataset[kind] !== value;
    return all.find((each) => !each.hidden);
  }
}

customElements.define("rules-frames", RulesFrames);
