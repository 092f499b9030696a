import { Widget } from "./widget.js";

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

  /** @type {Widget["changed"]} */
  changed(kind, key, value) {
    if (kind !== "system" || !this.systems) return super.changed(kind, key, value);
    this.systems[Number(key)] = String(value);
    this.play(this.setup);
  }
}

customElements.define("rules-compare", RulesCompare);
