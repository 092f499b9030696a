import { Widget } from "./widget.js";

/** A fight under one system. */
class RulesRound extends Widget {
  get request() {
    return { kind: "round", disputes: this.dataset.disputes?.split(" ").filter(Boolean) };
  }
}

customElements.define("rules-round", RulesRound);
