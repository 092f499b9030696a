// What every live figure does: it keeps the set-up of a fight, and shows what Python makes of it.

import { announce, keepingFocus } from "./access.js";
import "./grades.js";
import { bringToTable } from "./keeping.js";
import { PreparedRolls } from "./prepared.js";
import { ask, python, start } from "./python.js";
import { swap } from "./swap.js";

/**
 * @typedef {object} Setup
 * @property {string} system
 * @property {Record<string, any>} encounter
 * @property {number} [seed]
 * @property {number} [rounds]
 * @property {boolean} [ask]
 * @property {boolean} [order_only]
 * @property {Record<string, string>} [rulings]
 * @property {Record<string, number | string>} [answers]
 * @property {object[]} [commands]
 * @property {object[]} [joining]
 */

/**
 * @typedef {{ do: string, who: string, key: string, value: string | boolean }} Edit
 * @typedef {[Edit, string]} Mistake An edit that was refused, and why.
 */

export const ROOT = new URL("../../", import.meta.url).href;

export const FAULT = "The rules failed on that, which is our fault. The fight is as it was.";

const SAVING_DATA = Boolean(/** @type {any} */ (navigator).connection?.saveData);

/** The page's own files come before Python's. */
const loaded = new Promise((done) => (document.readyState === "complete" ? done(0) : addEventListener("load", done)));

const STATUS = {
  idle: SAVING_DATA ? "Any change loads Python (6 MB)." : "",
  loading: "Loading Python…",
  live: "",
  error: "Python could not be loaded, so this round cannot be changed.",
};

/**
 * @param {Element} element
 * @param {string} selector
 */
export const part = (element, selector) =>
  /** @type {HTMLElement} */ (element.querySelector(selector));

export const freshSeed = () => Math.floor(Math.random() * 1e6);

/**
 * @param {Setup} setup
 * @param {string} [title]
 * @returns {Setup}
 */
function titled(setup, title) {
  const encounter = { ...setup.encounter, title };
  if (!title) delete encounter.title;
  return { ...setup, encounter };
}

/**
 * All that an example's title may speak of. Playing on changes none of it.
 * @param {Setup} setup
 */
function facts(setup) {
  const { encounter, seed = 0, answers = {}, rulings = {} } = titled(setup);
  return JSON.stringify([encounter, seed, answers, rulings]);
}

/**
 * Fires "played" when a new result is on show, "leaving" just before a roll or an edit leaves the
 * page's example behind, and "example" before another is taken up. "placed" bubbles when it is put
 * in a page.
 */
export class Widget extends HTMLElement {
  /** @type {Setup[]} */
  #examples = JSON.parse(this.dataset.setups ?? "[]");
  #example = 0;
  #prepared = new PreparedRolls(this.dataset.prepared);
  /**
   * What the reader has asked for.
   * @type {Setup}
   */
  setup = this.#examples[0];
  /** What is on show. */
  #shown = this.setup;
  /** Whether that is anything but what the page came with. */
  #redrawn = false;
  /** The facts, besides the example's own, under which Python found the same fight. */
  #alike = "";
  /** @type {{ example: number, setup: Setup } | null} An edited fight, left for an example. */
  #setAside = null;
  #latest = 0;
  /** @type {Mistake[]} */
  #mistakes = [];
  /** Edits wait their turn, so that quick ones build on each other, and a roll on them. */
  #edits = Promise.resolve();
  /** @type {Edit[]} */
  #waiting = [];
  #onPythonChange = () => this.showState();

  constructor() {
    super();
    // Panels and badges look after themselves.
    const own = (/** @type {Element} */ control) => !control.closest(".panel, .grade");
    this.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && own(target)) this.#inTurn(() => this.pressed(target));
    });
    this.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement)) return;
      if (!own(target) || target.form || !target.reportValidity()) return;
      const [kind, ...key] = target.name.split(":");
      const value = target.type === "number" ? +target.value : target.value;
      this.#inTurn(() => this.changed(kind, key.join(":"), value));
    });
  }

  connectedCallback() {
    python.addEventListener("change", this.#onPythonChange);
    if (!SAVING_DATA) loaded.then(() => void (python.state === "idle" && start(this.#firstNeed)));
    this.showState();
    this.dispatchEvent(new Event("placed", { bubbles: true }));
  }

  /** The one system that it needs to begin with, unless it needs all. */
  get #firstNeed() {
    return this.localName === "rules-round" ? this.setup.system : "";
  }

  disconnectedCallback() {
    python.removeEventListener("change", this.#onPythonChange);
  }

  /**
   * The request that draws this figure, less its set-up.
   * @returns {{ kind: string }}
   */
  get request() {
    throw new Error("Each kind of widget has its own request.");
  }

  /** What "Cite" cites. */
  get subject() {
    return { ...this.request, setup: this.setup };
  }

  /**
   * What the editor's form is drawn from, besides the set-up.
   * @returns {object}
   */
  get form() {
    return { systems: [this.setup.system], mistakes: this.#mistakes };
  }

  /** The set-up for when its dice will fall otherwise, so without the example's title. */
  get untitled() {
    return titled(this.setup, this.#ownTitle(this.setup));
  }

  /**
   * How the reader has left it, as plain data for `resume`.
   * @returns {any}
   */
  get left() {
    const asked = this.setup === this.#shown ? null : this.setup;
    if (!this.#redrawn && !asked && !this.#waiting.length) return null;
    return {
      example: this.#example,
      examples: this.#examples,
      asked,
      waiting: this.#waiting,
      shown: this.#shown,
      alike: this.#alike,
      setAside: this.#setAside,
      mistakes: this.#mistakes,
      data: { ...this.dataset },
      title: this.#heading.textContent,
      body: part(this, ".body").innerHTML,
    };
  }

  /**
   * Python is wanted only for a change that had yet to be played.
   * @param {any} left
   */
  resume({ example, examples, asked, waiting, shown, alike, setAside, mistakes, data, title, body }) {
    [this.#example, this.#examples, this.#alike, this.#mistakes] = [example, examples, alike, mistakes];
    this.setup = this.#shown = shown;
    this.#setAside = setAside;
    this.#redrawn = true;
    Object.assign(this.dataset, data);
    part(this, ".body").innerHTML = body;
    this.#showTitle(title);
    if (asked) this.play(asked);
    else this.dispatchEvent(new CustomEvent("played", { detail: { setup: shown } }));
    for (const edit of waiting) this.edit(edit);
  }

  get editsWait() {
    return this.#waiting.length > 0;
  }

  /** @param {() => void} act */
  #inTurn(act) {
    if (this.#waiting.length) this.#edits = this.#edits.then(act);
    else act();
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.dispatchEvent(new Event("leaving"));
    this.#waiting.push(edit);
    this.#edits = this.#edits.then(async () => {
      const refused = this.#mistakes.map(([each]) => each);
      const request = { kind: "edit", setup: this.setup, root: ROOT, edit, refused };
      const reply = await ask(request).catch(() => ({ error: python.trouble || "The editor needs Python." }));
      this.#waiting.shift();
      if (reply.error) return this.showState(reply.error);
      this.#mistakes = reply.mistakes;
      this.play(reply.setup);
    });
  }

  /** @param {HTMLButtonElement} button */
  pressed({ name }) {
    if (name === "roll") this.dispatchEvent(new Event("leaving"));
    const { setup } = this;
    if (name === "roll") {
      const { rounds } = this.#examples[this.#example];
      const encounter = { ...setup.encounter, dice: {} };
      const choices = Object.entries(setup.answers ?? {}).filter(([, v]) => typeof v === "string");
      const answers = Object.fromEntries(choices);
      const seed = this.#prepared.takeSeed() ?? freshSeed();
      this.play({ ...setup, encounter, seed, rounds, answers, ask: false });
    } else if (name === "next") {
      const rounds = (setup.rounds ?? 1) + 1;
      this.play({ ...setup, rounds, ask: false }).then(() => this.goToLastRound());
    } else if (name === "to-table") {
      this.toTable(this.untitled);
    } else if (name === "restore") {
      this.changed("example", "", this.#example);
    } else if (name === "own" && this.#setAside) {
      const { example, setup: own } = this.#setAside;
      this.#setAside = null;
      this.#takeUp(example, own);
    } else if (name === "retry") {
      this.play(setup);
    }
  }

  /**
   * For the workshop: the same fights, under its rule as that now stands.
   * @param {string} system
   * @param {string} name
   */
  playUnder(system, name) {
    part(this, ".edition").textContent = name;
    if (system === this.setup.system) return;
    this.#examples = this.#examples.map((each) => ({ ...each, system }));
    // Dice that were typed for one rule may not fit the next.
    this.#inTurn(() => this.play({ ...this.setup, system, answers: {} }));
  }

  /** @param {Setup} setup */
  toTable(setup) {
    if (bringToTable(setup)) location.assign(new URL("table/", ROOT));
    else this.showState("This browser will not keep a fight between pages.");
  }

  /**
   * A field named `kind:key` has a new value.
   * @param {string} kind
   * @param {string} key
   * @param {string | number} value
   */
  changed(kind, key, value) {
    const { setup } = this;
    if (kind === "example") {
      this.#takeUp(Number(value));
    } else if (kind === "ruling") {
      const switched = { dispute: key, was: setup.rulings?.[key] };
      this.play({ ...setup, rulings: { ...setup.rulings, [key]: String(value) } }, switched);
    } else if (kind === "answer") {
      this.play({ ...setup, answers: { ...setup.answers, [key]: value } });
    }
  }

  /**
   * Of several calls made while Python loads, the last is honoured.
   * @param {Setup} wanted
   * @param {{ dispute: string, was?: string }} [switched] The reading in which alone it is new.
   */
  async play(wanted, switched) {
    // An example that sets the reading may be named for it.
    const couldStand = switched && this.#fitsTitle(this.setup) && !this.#stock.encounter.rulings?.[switched.dispute];
    const setup = (this.setup = this.#truly(wanted));
    const call = ++this.#latest;
    const body = part(this, ".body");
    body.ariaBusy = "true";
    const reply = await this.#prepared.ask({ ...this.request, setup, switched, root: ROOT }).catch(() => null);
    if (call !== this.#latest) return;
    body.ariaBusy = "false";
    if (!reply && python.state === "error") return this.showState();
    if (!reply?.html) {
      this.setup = this.#shown;
      return this.showState(reply?.error ?? FAULT);
    }
    if (couldStand && reply.unmoved) this.#alike = facts(setup);
    this.#shown = this.setup = this.#truly(setup);
    this.#redrawn = true;
    await swap(body, reply.html);
    if (call !== this.#latest) return;
    this.#showTitle(this.setup.encounter.title ?? reply.title);
    this.showState();
    announce(reply.spoken);
    this.dispatchEvent(new CustomEvent("played", { detail: { setup, ...reply } }));
  }

  /**
   * @param {number} example
   * @param {Setup} setup
   */
  #takeUp(example, setup = this.#examples[example]) {
    const cast = (/** @type {Setup} */ each) => JSON.stringify({ ...titled(each).encounter, dice: undefined });
    if (cast(this.setup) !== cast(this.#stock)) this.#setAside = { example: this.#example, setup: this.setup };
    [this.#example, this.#mistakes, this.#alike] = [example, [], ""];
    this.dispatchEvent(new Event("example"));
    this.play(setup);
  }

  get #stock() {
    return this.#examples[this.#example];
  }

  get #heading() {
    return part(this, ".toolbar .title, [name=example] :checked");
  }

  /** @param {Setup} setup */
  #ownTitle({ encounter: { title } }) {
    return title === this.#stock.encounter.title ? undefined : title;
  }

  /** @param {Setup} setup */
  #fitsTitle(setup) {
    return [facts(this.#stock), this.#alike].includes(facts(setup));
  }

  /**
   * A title such as "A tie" holds for the example's fight alone. The reader's own always stays.
   * @param {Setup} setup
   */
  #truly(setup) {
    return titled(setup, this.#ownTitle(setup) ?? (this.#fitsTitle(setup) ? this.#stock.encounter.title : undefined));
  }

  /**
   * In a menu, a fight under another title is listed after the examples, which can be chosen again.
   * @param {string} title
   */
  #showTitle(title) {
    const renamed = this.#shown.encounter.title !== this.#stock.encounter.title;
    const menu = /** @type {HTMLSelectElement | null} */ (this.querySelector("[name=example]"));
    if (menu) {
      menu.length = this.#examples.length;
      if (renamed) menu.add(new Option(title, String(this.#example)));
      menu.selectedIndex = renamed ? this.#examples.length : this.#example;
    } else this.#heading.textContent = title;
    keepingFocus(() => {
      part(this, "[name=restore]").hidden = !renamed && facts(this.#shown) === facts(this.#stock);
      part(this, "[name=own]").hidden = !this.#setAside;
    });
  }

  goToLastRound() {
    const heading = part(this, ".round:last-of-type .round-name");
    heading.focus({ preventScroll: true });
    heading.scrollIntoView({ block: "start", behavior: "smooth" });
  }

  showState(trouble = python.state === "error" ? python.trouble || STATUS.error : "") {
    this.setAttribute("state", python.state === "idle" ? "static" : python.state);
    this.classList.toggle("trouble", Boolean(trouble));
    part(this, ".status").textContent = trouble || STATUS[python.state];
    keepingFocus(() => (part(this, "[name=retry]").hidden = python.state !== "error"));
  }
}
