// Filters the table of features. The build has put each row in its classes.

import { LinkedForm } from "./linked-form.js";
import { part } from "./widget.js";

class RulesFeatures extends LinkedForm {
  constructor() {
    super();
    for (const button of this.all("[name=clear]")) {
      button.addEventListener("click", () => {
        const { show = "" } = this.values;
        this.form.reset();
        this.field("show").value = show;
        this.changed();
        // The button is about to go, and a text field would bring up a phone's keyboard.
        this.field("show").focus();
      });
    }
  }

  show() {
    const { name = "", show = "rules", ...classes } = this.values;
    const words = name.toLowerCase().split(/\s+/).filter(Boolean);
    const wanted = Object.entries(classes).map((each) => each.join("="));
    for (const row of this.all("tbody tr")) {
      const [names, has] = [row.dataset.names, row.dataset.classes].map((each) => each?.split(" ") ?? []);
      row.hidden = !(words.every((word) => names.some((each) => each.startsWith(word))) && wanted.every((each) => has.includes(each)));
    }

    const rows = this.all("[data-view=rules] tbody tr");
    const count = rows.filter((row) => !row.hidden).length;
    const column = this.querySelector(`[data-column="${show}"]`);
    for (const view of this.all("[data-view]")) view.hidden = !count || !(view.contains(column) || view.dataset.view === show);
    for (const cell of this.all("[data-column]")) cell.hidden = Boolean(column) && cell.dataset.column !== show;
    this.classList.toggle("one-column", Boolean(column));

    part(this, "[role=status]").textContent = `${count === rows.length ? "All" : `${count} of`} ${rows.length} systems`;
    part(this, ".nothing").hidden = count > 0;
    for (const button of this.all("[name=clear]")) button.hidden = !words.length && !wanted.length;
  }
}

customElements.define("rules-features", RulesFeatures);
