import { announce, keepingFocus } from "./access.js";
import { contentOf, keep, recall, saveToFile } from "./keeping.js";
import { freshSeed, part, Widget, ROOT } from "./widget.js";
import { ask } from "./python.js";

/**
 * @import { History } from "./keeping.js"
 * @import { Setup } from "./widget.js"
 */

const REPLAYED = "Earlier rounds were replayed under these rules, so hit points may differ. Undo goes back.";

/** @param {string} dice Such as `2d6`. */
function throwDice(dice) {
  const [count, faces] = dice.split("d").map(Number);
  const rolls = Array.from({ length: count || 1 }, () => 1 + Math.floor(Math.random() * faces));
  return rolls.reduce((sum, roll) => sum + roll);
}

/** @param {Element} row */
function declaration(row) {
  const parts = [...row.querySelectorAll("select")].map((menu) =>
    menu.value === menu.dataset.was || !menu.checkVisibility() ? "" : menu.value,
  );
  return [row.getAttribute("data-address"), parts.join(",").replace(/,+$/, "")];
}

/** @param {Element} row */
const altered = (row) =>
  [...row.querySelectorAll("option")].some((each) => each.defaultSelected && !each.selected);

/**
 * Gives the rows under a declaration its action, target, weapon and spell.
 * @param {HTMLButtonElement} button Its value is the number of rows.
 */
function declareAlike(button) {
  const first = /** @type {Element} */ (button.closest(".declaration"));
  const menus = first.querySelectorAll("select");
  let row = first;
  for (let left = Number(button.value); left > 0; left -= 1) {
    row = /** @type {Element} */ (row.nextElementSibling);
    row.querySelectorAll("select").forEach((menu, at) => (menu.value = menus[at].value));
  }
}

/**
 * A card too tall for the screen is shown from the top of its round, where its question is.
 * @param {Element | null} card
 */
function bringIntoView(card) {
  if (!card || card.clientHeight < innerHeight * 0.7) return card?.scrollIntoView({ block: "nearest" });
  const above = card.previousElementSibling;
  (above?.hasChildNodes() ? card : (card.closest(".round") ?? card)).scrollIntoView();
}

/** A whole fight, run by a DM. Every change is a new set-up, so undo is only a list of them. */
class RulesTracker extends Widget {
  /** @type {Setup} */
  #blank = { ...this.setup, seed: freshSeed() };
  #stored = recall();
  /** @type {History} */
  #history = this.#stored ?? { past: [], present: this.#blank, future: [] };

  constructor() {
    super();
    this.setup = this.#history.present;
    this.addEventListener("played", () => this.#record());
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submitted();
    });
  }

  connectedCallback() {
    super.connectedCallback();
    if (this.#stored) {
      // The page's own blank fight must not pass for the reader's.
      part(this, ".body").textContent = "Your fight is waiting for Python to load.";
      part(this, "rules-editor details").removeAttribute("open");
      part(this, ".sheet").replaceChildren();
      this.play(this.setup);
    }
    this.#showControls();
  }

  get request() {
    return { kind: "tracker" };
  }

  /** Once a round is under way, a newcomer waits for the next. */
  get newcomersArrive() {
    const { rounds = 1, ask: asking, answers = {} } = this.setup;
    const begun = !asking || Object.keys(answers).some((address) => parseInt(address) === rounds);
    return rounds + Number(begun);
  }

  /** @param {HTMLButtonElement} button */
  pressed(button) {
    const { setup } = this;
    const [name, address] = button.name.split(":");
    const { past, future } = this.#history;
    if (name === "throw") this.#answer({ [address]: throwDice(button.value) }, button);
    else if (name === "rule") this.#answer({ [address]: button.value }, button);
    else if (name === "finish") this.#finishRound();
    else if (name === "alike") declareAlike(button);
    else if (name === "next") this.#advance({ ...setup, rounds: (setup.rounds ?? 1) + 1, ask: true });
    else if (name === "undo") this.#travel(past, future);
    else if (name === "redo") this.#travel(future, past);
    else if (name === "restart") this.#restart(setup);
    else if (name === "new") this.#startAfresh();
    else if (name === "edited") this.#closeEditor();
    else if (name === "save") saveToFile(setup);
    else if (name === "open") part(this, "[name=file]").click();
    else super.pressed(button);
  }

  /** @type {Widget["changed"]} */
  changed(kind, key, value) {
    if (kind === "system") this.#replayUnder(String(value));
    else if (kind === "file") this.#open();
    else super.changed(kind, key, value);
  }

  /**
   * The past is rewritten too, which a DM looking at the last round would not see.
   * @param {string} system
   */
  async #replayUnder(system) {
    const setup = { ...this.setup, system };
    await this.play(setup);
    const card = part(this, ".question, .after");
    if (this.setup !== setup || !card || (setup.rounds ?? 1) < 2) return;
    const notice = document.createElement("p");
    notice.className = "remark replayed";
    notice.textContent = REPLAYED;
    card.prepend(notice);
    announce(REPLAYED);
    bringIntoView(card);
  }

  /** Actions chosen but not yet declared still count. */
  #finishRound() {
    const chosen = [...this.querySelectorAll(".declaration")].filter(altered).map(declaration);
    const answers = { ...this.setup.answers, ...Object.fromEntries(chosen) };
    this.#advance({ ...this.setup, answers, ask: false });
  }

  #submitted() {
    const die = /** @type {HTMLInputElement | null} */ (this.querySelector("[name=asked]"));
    const declared = [...this.querySelectorAll(".declaration")].map(declaration);
    const given = die ? [[die.dataset.for, die.valueAsNumber]] : declared;
    if (die) die.value = "";
    this.#answer(Object.fromEntries(given), part(this, ".question button"), { typed: true });
  }

  /**
   * @param {Record<string, string | number>} given
   * @param {Element} control
   */
  #answer(given, control, { typed = false } = {}) {
    const setup = { ...this.setup, answers: { ...this.setup.answers, ...given } };
    if (control.closest(".question")) this.#advance(setup, typed);
    else this.play(setup);
  }

  /**
   * Plays on, and brings the next question to hand.
   * @param {Setup} setup
   */
  async #advance(setup, typing = false) {
    await this.play(setup);
    const card = part(this, ".question, .after");
    // Only someone who is typing dice wants a keyboard to come up.
    const wanted = typing ? "[name=asked]" : "[name^=throw]";
    const next = card?.querySelector(wanted) ?? card?.querySelector("button:not([name=alike])");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    bringIntoView(card);
  }

  /** @param {Setup} setup */
  #restart(setup) {
    return this.play({ ...setup, seed: freshSeed(), rounds: 1, answers: {}, ask: true });
  }

  #closeEditor() {
    const mistake = this.querySelector(".complaint");
    if (mistake) return mistake.scrollIntoView({ block: "center" });
    keepingFocus(() => part(this, "rules-editor details").removeAttribute("open"));
    bringIntoView(part(this, ".question, .after"));
  }

  async #startAfresh() {
    await this.#restart({ ...this.#blank, system: this.setup.system });
    part(this, "rules-editor details").toggleAttribute("open", true);
  }

  async #open() {
    const chooser = /** @type {HTMLInputElement} */ (part(this, "[name=file]"));
    const [file] = chooser.files ?? [];
    if (!file) return;
    const request = { kind: "file", setup: this.setup, root: ROOT, content: await contentOf(file) };
    chooser.value = "";
    const reply = await ask(request).catch(() => ({ error: "it needs Python." }));
    if (reply.error) this.showState(`${file.name}: ${reply.error}`);
    else await this.play(reply.setup);
    if (this.setup !== reply.setup) return this.scrollIntoView();
    keepingFocus(() => part(this, "rules-editor details").removeAttribute("open"));
    bringIntoView(part(this, ".question, .after"));
  }

  /**
   * @param {Setup[]} from
   * @param {Setup[]} to
   */
  #travel(from, to) {
    const destination = from.pop();
    if (!destination) return;
    to.push(this.#history.present);
    this.play((this.#history.present = destination));
  }

  #record() {
    const history = this.#history;
    if (this.setup !== history.present) {
      history.past.push(history.present);
      history.present = this.setup;
      history.future.length = 0;
    }
    keepingFocus(() => this.#showControls());
    if (!keep(history)) this.showState("This browser will not keep your fight. Save it to a file.");
  }

  #showControls() {
    part(this, "[name=undo]").toggleAttribute("disabled", !this.#history.past.length);
    part(this, "[name=redo]").toggleAttribute("disabled", !this.#history.future.length);
    /** @type {HTMLSelectElement} */ (part(this, "[name=system]")).value = this.setup.system;
  }
}

customElements.define("rules-table", RulesTracker);
