import { ask, python } from "./python.js";
import { part, ROOT, Widget } from "./widget.js";

const INITIATIVE = /initiative(\/\d+)?$/i;

/** The keys by which the page's address may name the two systems. */
const IN_ADDRESS = ["rule", "with"];

/**
 * With its options, as a house rule is not among the page's own.
 * @param {any} menu
 */
const asLeft = ({ name, innerHTML, value }) => ({ name, html: innerHTML, value });

/** A fight under two systems or, if none is named, under all. */
class RulesCompare extends Widget {
  /** @type {string[] | null} */
  systems = JSON.parse(this.dataset.systems ?? "null");

  get request() {
    const own = JSON.parse(this.dataset.ownReadings ?? "{}");
    return { kind: "compare", systems: this.systems, own_readings: own };
  }

  get form() {
    return { ...super.form, systems: this.systems };
  }

  get left() {
    const menus = [...this.querySelectorAll("[name^='system:'], [name=under]")];
    const left = super.left;
    return left && { ...left, systems: this.systems, menus: menus.map(asLeft) };
  }

  /** @type {Widget["resume"]} */
  resume(left) {
    this.systems = left.systems;
    for (const { name, html, value } of left.menus) Object.assign(this.#menu(name), { innerHTML: html, value });
    super.resume(left);
  }

  /** @type {Widget["changed"]} */
  changed(kind, key, value) {
    if (kind === "winner") return this.#giveInitiative(String(value));
    if (kind === "answer" && INITIATIVE.test(key)) this.#keepInitiative();
    if (kind !== "system" || !this.systems) return super.changed(kind, key, value);
    if (this.systems[Number(key)] === value) return;
    this.systems[Number(key)] = String(value);
    this.#keepAddressTrue(IN_ADDRESS[Number(key)], String(value));
    const [chosen] = this.#menu(`system:${key}`).selectedOptions;
    const offered = this.#menu("under").options[Number(key)];
    [offered.value, offered.text] = [chosen.value, `under ${chosen.text}`];
    this.play(this.setup);
  }

  /**
   * Back would otherwise bring up the system that the address first named.
   * @param {string} key
   * @param {string} system
   */
  #keepAddressTrue(key, system) {
    const address = new URL(location.href);
    if ([null, system].includes(address.searchParams.get(key))) return;
    address.searchParams.set(key, system);
    history.replaceState(history.state, "", address);
  }

  /** @param {string} name */
  #menu(name) {
    return /** @type {HTMLSelectElement} */ (part(this, `[name="${name}"]`));
  }

  /**
   * Initiative dice that were given would go over it, so they are dropped.
   * @param {string} side
   */
  #giveInitiative(side) {
    const others = (/** @type {object} */ given = {}) =>
      Object.fromEntries(Object.entries(given).filter(([key]) => !INITIATIVE.test(key)));
    const { encounter, answers } = this.setup;
    const changes = { wins_initiative: side || undefined, dice: others(encounter.dice) };
    this.play({ ...this.setup, encounter: { ...encounter, ...changes }, answers: others(answers) });
  }

  /** With a die of the reader's own, no side is promised the roll. The other dice stay as shown. */
  #keepInitiative() {
    const { encounter, answers } = this.setup;
    if (!encounter.wins_initiative) return;
    const fields = /** @type {HTMLInputElement[]} */ ([...this.querySelectorAll("input[name^='answer:']")]);
    const shown = fields.filter(({ name }) => INITIATIVE.test(name)).map(({ name, value }) => [name.slice(7), +value]);
    const free = { ...encounter, wins_initiative: undefined };
    this.setup = { ...this.setup, encounter: free, answers: { ...answers, ...Object.fromEntries(shown) } };
  }

  /**
   * The table deals its dice round by round, so Python hands it those that were shown here.
   * @type {Widget["toTable"]}
   */
  async toTable(setup) {
    const request = { ...this.request, kind: "take-out", systems: [this.#menu("under").value], setup, root: ROOT };
    const reply = await ask(request).catch(() => ({ error: python.trouble || "The table needs Python." }));
    if (reply.error) this.showState(reply.error);
    else super.toTable(reply.setup);
  }
}

customElements.define("rules-compare", RulesCompare);
