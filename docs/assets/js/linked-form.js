// A form whose values live in the page's address, so that they can be shared and Back keeps them.

export class LinkedForm extends HTMLElement {
  form = /** @type {HTMLFormElement} */ (this.querySelector("form"));
  #path = location.pathname;
  // Between two visits to one page, Back changes the address and leaves the page as it is.
  #onHistory = () => {
    if (location.pathname !== this.#path) return;
    this.form.reset();
    this.#read();
  };

  constructor() {
    super();
    this.form.addEventListener("input", () => this.changed());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    // A jump within the page may have dropped the query, which Back would then miss.
    this.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && this.#write());
  }

  connectedCallback() {
    addEventListener("popstate", this.#onHistory);
    this.#read();
  }

  disconnectedCallback() {
    removeEventListener("popstate", this.#onHistory);
  }

  #read() {
    const query = new URLSearchParams(location.search);
    for (const name of new Set(new FormData(this.form).keys())) {
      const field = this.field(name);
      field.value = query.get(name) ?? field.value;
      // A menu that is given a value that it lacks would show nothing.
      field.value ||= "";
    }
    this.show();
  }

  /** Those that are not blank, in the form's order. */
  get values() {
    return /** @type {Record<string, string>} */ (Object.fromEntries([...new FormData(this.form)].filter(([, value]) => value)));
  }

  /** @param {string} selector */
  all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.querySelectorAll(selector)]);
  }

  /** @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }

  changed() {
    this.#write();
    this.show();
  }

  show() {}

  #write() {
    const address = new URL(location.href);
    address.search = String(new URLSearchParams(this.values));
    history.replaceState(history.state, "", address);
  }
}
