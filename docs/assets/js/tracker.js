import { announce, isShown, keepingFocus } from "./access.js";
import { Assurance } from "./assurance.js";
import { attendTo, showWhatIsNext } from "./attention.js";
import { stayAwake } from "./awake.js";
import { backUp, backupIn, contentOf, downloadJson, saveToFile } from "./files.js";
import { listHouseRules, takeFromAddress } from "./house-rules.js";
import { discardUnread, KEY, unread } from "./keeping.js";
import { Log } from "./log.js";
import { offline } from "./offline.js";
import { ask, python } from "./python.js";
import { altered, declarationsIn, declared, fieldsIn, keyOf, refill, split, stepOf, valueOf } from "./question.js";
import { ShelfPanel } from "./shelf.js";
import { keepReadings, myReadings, restore, shelves } from "./shelves.js";
import { swap } from "./swap.js";
import { dropSecondTaps, stepOfButton, stepOfField, typeDice } from "./taps.js";
import { freshSeed, part, ROOT, Widget } from "./widget.js";

/**
 * @import { Entry } from "./keeping.js"
 * @import { Field } from "./question.js"
 * @import { Kind } from "./shelf.js"
 * @import { Edit } from "./widget.js"
 */

/** A whole fight, run by a DM. Whatever is tapped or typed becomes an entry in its log. */
class RulesTracker extends Widget {
  #log = new Log({ ...this.setup, seed: freshSeed() }, this);
  #shelves = new ShelfPanel(part(this, ".set-up"), {
    present: (kind) => this.#sideToKeep(kind),
    seat: (kind, content) => this.#seat({ [kind === "parties" ? "party" : "foes"]: content }),
  });
  #assurance = new Assurance(part(this, ".assurance"));
  /** Whether the last answer was typed, so that the next wants a keyboard too. */
  #typing = false;
  /** @type {Element | null} The form last sent, which is where a refusal belongs. */
  #sender = null;
  #stage = "";
  /** The menus work before this script arrives. */
  #chosenEarly = [this.#menu("system"), this.#menu("mode")]
    .filter((menu) => !menu.selectedOptions[0].defaultSelected)
    .map(({ name, value }) => stepOfField(name, "", value));
  #onStorage = (/** @type {StorageEvent} */ { key }) => {
    if (!key?.startsWith(KEY)) this.#shelves.draw();
    // Older rules might not read what a newer tab has written, and would set the fight aside.
    else if (offline.outdated) location.reload();
    else this.#catchUp();
  };
  #onShow = () => this.#catchUp();
  #onLeave = () => {
    const field = document.activeElement;
    if (field instanceof HTMLInputElement && field.closest(".sheet, .wounds") && field.value !== field.defaultValue) {
      field.dispatchEvent(new Event("change", { bubbles: true }));
    }
  };

  constructor() {
    super();
    this.setup = this.#log.kept.present;
    dropSecondTaps(this);
    this.addEventListener("input", ({ target }) => {
      const field = /** @type {Field} */ (target);
      if (field.dataset.keep) this.#log.note({ unsent: { ...this.#log.kept.unsent, [keyOf(field)]: valueOf(field) } });
    });
    this.addEventListener("click", ({ target }) => {
      const fold = /** @type {Element} */ (target).closest(".split:not([open]) > summary")?.parentElement;
      if (fold) split(fold);
    });
    this.addEventListener("keydown", typeDice);
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submitted(/** @type {HTMLFormElement} */ (event.target));
    });
  }

  connectedCallback() {
    super.connectedCallback();
    addEventListener("storage", this.#onStorage);
    addEventListener("pageshow", this.#onShow);
    addEventListener("pagehide", this.#onLeave);
    this.#assurance.connect();
    if (!this.#log.isDrawn) {
      // The page's own blank fight must not pass for the reader's.
      part(this, ".body").textContent = "Your fight is waiting for Python to load.";
      this.#setUp.open = false;
    }
    this.#showEdition(this.setup.system);
    refill(this.#setUp, this.#log.kept.unsent);
    this.#shelves.draw();
    const brought = takeFromAddress("rule");
    if (brought) this.#enter({ step: { do: "look", system: brought } });
    else this.#catchUp();
    for (const step of this.#chosenEarly.splice(0)) this.#enter({ step });
  }

  /** @param {string} id */
  #showEdition(id) {
    listHouseRules(this.#menu("system"), id);
    this.#menu("system").value = id;
  }

  /** @param {string} chosen A system and its readings, as JSON. */
  #keepAsMine(chosen) {
    const [system, readings] = JSON.parse(chosen);
    if (myReadings()[system] && !confirm("Replace the rules that you have kept for this edition?")) return;
    const trouble = keepReadings(system, readings);
    if (trouble) this.showState(trouble);
    else this.#log.redraw();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener("storage", this.#onStorage);
    removeEventListener("pageshow", this.#onShow);
    removeEventListener("pagehide", this.#onLeave);
    this.#assurance.disconnect();
    stayAwake(false);
  }

  get request() {
    return { kind: "tracker" };
  }

  get form() {
    return { at_the_table: true, mistakes: this.#log.kept.mistakes };
  }

  get editsWait() {
    return this.#log.kept.waiting.length > 0;
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.#enter({ step: { do: "edit", edit } });
  }

  get #setUp() {
    return /** @type {HTMLDetailsElement} */ (part(this, ".set-up > details"));
  }

  get #now() {
    const { round, moment } = part(this, ".round")?.dataset ?? {};
    return { round: Number(round), moment: Number(moment) };
  }

  /** @param {string} name */
  #menu(name) {
    return /** @type {HTMLSelectElement} */ (part(this, `[name=${name}]`));
  }

  #catchUp() {
    this.#showControls();
    this.#log.catchUp();
  }

  /**
   * @param {Omit<Entry, "id">} entry
   * @param {Element | null} sender
   */
  #enter(entry, sender = null) {
    this.#sender = sender;
    this.#log.enter(entry);
    part(this, ".body").ariaBusy = "true";
    this.#showControls();
  }

  /** @param {HTMLButtonElement} button */
  pressed(button) {
    const { name } = button;
    const step = stepOfButton(button, this.#now);
    if (name) this.#typing = false;
    if (step?.do === "report") this.#report(step);
    else if (step) this.#enter({ step });
    else if (name === "undo" || name === "redo") this.#enter({ travel: name });
    else if (name === "finish") this.#finishRound();
    else if (name === "restart") this.#afresh({ step: { do: name, seed: freshSeed() } });
    else if (name === "new") this.#seat({ foes: {} });
    else if (name === "edited") this.#closeEditor();
    else if (name === "save") saveToFile(this.#log.kept.present);
    else if (name === "back-up") backUp(this.#log.kept.present, shelves());
    else if (name === "open") part(this, "[name=file]").click();
    else if (name === "rescue") for (const each of unread()) downloadJson("unread-fight", localStorage[each]);
    else if (name === "readings") this.#enter({ step: { do: name, readings: JSON.parse(button.value) } });
    else if (name === "keep-readings") this.#keepAsMine(button.value);
    else if (name === "discard") this.#discard();
    else if (name === "retry") this.#catchUp();
  }

  /** @type {Widget["changed"]} */
  changed(kind, key, value) {
    const step = stepOfField(kind, key, value);
    if (step) this.#enter({ step });
    if (step?.do === "damage") /** @type {HTMLInputElement} */ (part(this, `[name="${kind}:${key}"]`)).value = "";
    if (kind === "file") this.#open();
  }

  /**
   * To pick who goes next is to end the turn, unless it has something else to tell.
   * @param {Entry["step"]} step
   */
  #report(step) {
    const ends = step?.address.includes("/next/") && this.querySelectorAll(".dock .asks").length === 1;
    const now = this.#now;
    this.#enter({ step });
    if (ends) this.#enter({ step: { do: "pass", ...now }, withLast: true });
  }

  /** Actions chosen but not yet declared still count. */
  #finishRound() {
    const card = part(this, ".question");
    const chosen = declarationsIn(card).filter(altered);
    if (chosen.length) this.#declare(card, chosen);
    this.#enter({ step: { do: "finish", round: this.#now.round }, withLast: chosen.length > 0 }, card);
  }

  /** @param {HTMLFormElement} form */
  #submitted(form) {
    const step = stepOf(form);
    this.#typing = Boolean(step) || !this.setup.order_only || form.hasAttribute("data-early");
    if (!step) return this.#declare(form, declarationsIn(form));
    // The kind of number that is typed holds from round to round.
    const fields = fieldsIn(form).filter((field) => field.name !== "numbers");
    this.#enter({ step, sent: this.#sent(fields) }, form);
    if (!form.matches(".dice")) form.reset();
  }

  /**
   * @param {Element} form
   * @param {Element[]} rows
   */
  #declare(form, rows) {
    const step = { do: "declare", round: this.#now.round, early: form.hasAttribute("data-early") };
    this.#enter({ step: { ...step, rows: rows.flatMap(declared) }, sent: this.#sent(rows.flatMap(fieldsIn)) }, form);
  }

  /** @param {Field[]} fields */
  #sent(fields) {
    const unsent = { ...this.#log.kept.unsent };
    const sent = fields.filter((field) => unsent[keyOf(field)] === valueOf(field));
    for (const field of sent) delete unsent[keyOf(field)];
    this.#log.note({ unsent });
    return Object.fromEntries(sent.map((field) => [keyOf(field), valueOf(field)]));
  }

  /** @param {Omit<Entry, "id">} entry It begins another fight. */
  #afresh(entry) {
    const { pasted } = this.#log.kept.unsent;
    this.#log.note({ unsent: pasted ? { pasted } : {} });
    this.#enter(entry);
  }

  /** @param {{ party?: unknown, foes?: unknown }} sides */
  #seat(sides) {
    this.#afresh({ step: { do: "seat", seed: freshSeed(), ...sides } });
  }

  /** @param {Kind} kind */
  async #sideToKeep(kind) {
    await this.#log.catchUp();
    const request = { kind: "sides", setup: this.#log.kept.present, root: ROOT };
    const { error, party, foes } = await ask(request).catch(() => ({ error: python.trouble || "It needs Python." }));
    if (error) return error;
    const [side, members] = kind === "parties" ? [party, party] : [foes, foes.combatant];
    return members.length ? side : "Add them to the fight first.";
  }

  #closeEditor() {
    const mistake = this.querySelector(".complaint");
    if (mistake) return mistake.scrollIntoView({ block: "center" });
    keepingFocus(() => part(this, "rules-editor details").removeAttribute("open"));
    if (this.editsWait || this.setup.joining) this.#enter({ step: { do: "admit" } });
    showWhatIsNext(this);
  }

  async #open() {
    const chooser = /** @type {HTMLInputElement} */ (part(this, "[name=file]"));
    const [file] = chooser.files ?? [];
    if (!file) return;
    const backup = await backupIn(file);
    const content = await contentOf(backup ? new Blob([JSON.stringify(backup.fight)]) : file);
    chooser.value = "";
    const unshelved = backup && restore(backup.shelves);
    this.#shelves.draw();
    this.#showEdition(this.#menu("system").value);
    const request = { kind: "file", setup: this.setup, root: ROOT, content };
    const reply = await ask(request).catch(() => ({ error: python.trouble || "it needs Python." }));
    if (unshelved || reply.error) {
      this.#sender = null;
      this.showState(`${file.name}: ${unshelved || reply.error}`);
      return this.scrollIntoView();
    }
    keepingFocus(() => part(this, "rules-editor details").removeAttribute("open"));
    this.#afresh({ put: reply.setup });
  }

  #discard() {
    if (confirm("Discard what could not be read? This cannot be undone.")) discardUnread();
    this.#showControls();
  }

  /**
   * @param {any} reply
   * @param {Entry} [entry] What led to it, if that was done here.
   */
  async show(reply, entry) {
    const body = part(this, ".body");
    const { step } = entry ?? {};
    this.setup = reply.setup;
    await swap(body, reply.html);
    const { unsent, waiting } = this.#log.kept;
    refill(body, unsent);
    if (!waiting.length) {
      this.#showEdition(reply.edition);
      this.#menu("mode").value = reply.order_only ? "order" : "blows";
    }
    const seated = ["paste", "seat"].includes(step?.do);
    if (seated) this.#assurance.askToPersist();
    if (seated || reply.stage !== this.#stage) keepingFocus(() => (this.#setUp.open = reply.stage === "set-up"));
    if (["effect", "marker"].includes(step?.do)) this.#sender?.closest("details")?.removeAttribute("open");
    this.#stage = reply.stage;
    stayAwake(reply.stage === "on");
    announce(reply.spoken);
    if (entry && !waiting.length) attendTo(this, entry, this.#typing);
    this.dispatchEvent(new CustomEvent("played", { detail: reply }));
  }

  /** @type {Widget["showState"]} */
  showState(trouble) {
    const beside = trouble ? this.#sender?.querySelector(".refusal") : null;
    for (const each of this.querySelectorAll(".refusal:not(.keeping *)")) each.textContent = (each === beside && trouble) || "";
    super.showState(isShown(beside) ? undefined : trouble);
    if (trouble) refill(this, this.#log.kept.unsent);
    part(this, ".body").ariaBusy = String(this.editsWait);
    this.#showControls();
  }

  #showControls() {
    const { past, future, waiting } = this.#log.kept;
    keepingFocus(() => {
      part(this, "[name=undo]").toggleAttribute("disabled", !past.length && !waiting.length);
      part(this, "[name=redo]").toggleAttribute("disabled", !future.length);
      part(this, ".unread").hidden = !unread().length;
    });
  }
}

customElements.define("rules-table", RulesTracker);
