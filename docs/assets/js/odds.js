import { announce, keepingFocus, moveInGrid } from "./access.js";
import { part, ROOT } from "./widget.js";
import { ask, python } from "./python.js";
import { swap } from "./swap.js";

/** @import { Widget } from "./widget.js" */

/** The panel of odds under a widget. Python works in short slices, so other widgets stay live. */
class RulesOdds extends HTMLElement {
  #widget = /** @type {Widget} */ (this.closest(".widget"));
  #fold = /** @type {HTMLDetailsElement} */ (part(this, "details"));
  #job = 0;
  /** The request whose answer is on show, or on its way. */
  #asked = "";
  #menu = "";
  /** As much of the answer as is on show, while the rest is worked out. */
  #soFar = "";
  /** Playing on does not restart what the reader cancelled; only asking again does. */
  #cancelled = false;
  #resumed = false;
  /** Whether the reader has changed what is asked. */
  #varied = false;
  /** How many fights to play. It holds only for the question that it was meant for. */
  #extent = { meantFor: "", fields: {} };

  constructor() {
    super();
    customElements.whenDefined(this.#widget.localName).then(() => this.#attend());
  }

  #attend() {
    const printed = !this.#resumed && part(this, ".result").hasChildNodes() && !("unfinished" in this.dataset);
    if (!this.#resumed) this.#keepToWhatIsShown();
    if (printed) this.#asked = JSON.stringify(this.#request());
    this.#fold.addEventListener("toggle", () => this.#refresh());
    this.#widget.addEventListener("played", () => this.#cancelled || this.#refresh());
    this.addEventListener("change", ({ target }) => {
      this.#varied = true;
      if (!(target instanceof HTMLInputElement) || target.reportValidity()) this.#refresh();
    });
    this.addEventListener("keydown", moveInGrid);
    this.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.name === "cancel") this.#cancel();
      if (target.name === "trials") this.#goOnTo(Number(target.value));
      if (target.name === "cell") this.#replay(JSON.parse(target.value));
      if (target.name === "reading") {
        const [dispute, reading] = target.value.split("=");
        this.#widget.changed("ruling", dispute, reading);
      }
    });
    this.#refresh();
  }

  /** How the reader has left it, as plain data for `resume`. */
  get left() {
    if (!this.#job && !part(this, ".result").hasChildNodes()) return null;
    const fields = /** @type {HTMLInputElement[]} */ ([...this.querySelectorAll("input, select")]);
    const unfinished = part(this, ".result").ariaBusy === "true" || !part(this, ".working").hidden;
    return {
      asked: unfinished ? "" : this.#asked,
      varied: this.#varied,
      extent: this.#extent,
      menu: part(this, ".menu").innerHTML,
      result: part(this, ".result").innerHTML,
      values: fields.map(({ value }) => value),
    };
  }

  /** @param {any} left */
  resume({ asked, varied, extent = this.#extent, menu, result, values }) {
    [this.#asked, this.#extent, this.#resumed] = [asked, extent, true];
    this.#job += 1;
    part(this, ".menu").innerHTML = menu;
    part(this, ".result").innerHTML = result;
    for (const [at, field] of this.querySelectorAll("input, select").entries()) Object.assign(field, { value: values[at] });
    // A link's page must again say that these are not the odds that were cited.
    if (varied) queueMicrotask(() => this.dispatchEvent(new Event("change", { bubbles: true })));
  }

  disconnectedCallback() {
    this.#job += 1;
  }

  /** What "Cite" cites. */
  get subject() {
    return this.#request();
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | null} */ (this.querySelector(`[name=${name}]`))?.value;
  }

  #request() {
    const question = this.#question();
    return { ...question, ...(JSON.stringify(question) === this.#extent.meantFor && this.#extent.fields) };
  }

  /** @param {object} fields */
  #extend(fields) {
    this.#extent = { meantFor: JSON.stringify(this.#question()), fields };
  }

  /** So that an estimate is cited as it stands, and not from some other number of fights. */
  #keepToWhatIsShown() {
    const played = this.querySelector("[data-trials]")?.getAttribute("data-trials");
    if (played) this.#extend({ cited: JSON.parse(played) });
  }

  /** @param {number} trials */
  #goOnTo(trials) {
    this.#cancelled = false;
    this.#extend({ trials });
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** From the start, dice are left out: they all vary, so a new roll changes no odds. */
  #question() {
    const { system, encounter, rulings = {}, answers = {}, commands, seed, rounds, ask } = this.#widget.untitled;
    const choices = Object.entries(answers).filter(([, value]) => typeof value === "string");
    const now = this.#field("from") === "now";
    const log = now ? { encounter, answers, seed, rounds, ask } : { answers: Object.fromEntries(choices) };
    const held = /** @type {HTMLInputElement[]} */ ([...this.querySelectorAll("[name^='held:']")]);
    const { systems, own_readings } = /** @type {any} */ (this.#widget.request);
    return {
      kind: "odds",
      systems,
      own_readings,
      setup: { system, encounter: { ...encounter, dice: {} }, rulings, commands, ...log },
      now,
      // A cell or a rival reading replays the fight, which at the table must stay as it was told.
      replays: this.#widget.localName !== "rules-table",
      root: ROOT,
      question: JSON.parse(this.#field("question") ?? "[]"),
      by_id: true,
      held: Object.fromEntries(held.filter((each) => each.value).map((each) => [each.name.slice(5), each.value])),
      rounds: Number(this.#field("rounds") ?? 1),
    };
  }

  #cancel() {
    this.#cancelled = true;
    this.#stop("Cancelled. Choose a question to start again.", this.#soFar);
    this.#keepToWhatIsShown();
  }

  async #refresh() {
    if (this.#cancelled && this.#fold.open) this.#extend({});
    if (this.#fold.open) this.#cancelled = false;
    const request = this.#request();
    if (!this.#fold.open || JSON.stringify(request) === this.#asked) return;
    this.#asked = JSON.stringify(request);
    const job = ++this.#job;
    part(this, ".result").ariaBusy = "true";
    this.#soFar = "";
    for (;;) {
      const reply = await ask(request).catch(() => ({ error: python.trouble || "The odds need Python." }));
      if (job !== this.#job) return;
      if (reply.error) return this.#stop(reply.error);
      if (reply.menu !== this.#menu) await swap(part(this, ".menu"), (this.#menu = reply.menu));
      if (job !== this.#job) return;
      if (reply.spoken) return this.#finish(reply);
      this.#showProgress(reply);
    }
  }

  /** @param {{ html: string, doing: string, progress: number }} reply */
  #showProgress({ html, doing, progress }) {
    part(this, ".working").hidden = false;
    part(this, "progress").setAttribute("value", String(progress));
    // A screen reader would repeat it at every slice.
    const status = part(this, ".working span");
    if (status.textContent !== doing) status.textContent = doing;
    if (html === this.#soFar) return;
    part(this, ".result").ariaBusy = "false";
    swap(part(this, ".result"), (this.#soFar = html));
  }

  /** @param {{ html: string, spoken: string }} answer */
  #finish({ html, spoken }) {
    this.#rest(spoken);
    swap(part(this, ".result"), html);
    this.#asked = JSON.stringify(this.#request());
  }

  /**
   * @param {string} message
   * @param {string} kept What is known, and stays on show.
   */
  #stop(message, kept = "") {
    this.#job += 1;
    this.#asked = "";
    this.#rest(message);
    part(this, ".result").innerHTML = kept;
    part(this, ".result").prepend(message);
  }

  /** @param {string} spoken */
  #rest(spoken) {
    keepingFocus(() => (part(this, ".working").hidden = true));
    part(this, ".result").ariaBusy = "false";
    announce(spoken);
  }

  /** @param {Record<string, number>} dice */
  async #replay(dice) {
    const { setup } = this.#widget;
    await this.#widget.play({ ...setup, rounds: 1, answers: { ...setup.answers, ...dice } });
    this.#widget.goToLastRound();
  }
}

customElements.define("rules-odds", RulesOdds);
