// <rules-example>: a block of Python that the reader can edit and run.

import { run } from "./example-runs.js";
import { codeOf, keepEdit, recallEdit } from "./example-text.js";

/** @import { Report } from "./example-runs.js" */

const CONTROLS = `
<div class="editing" hidden><textarea aria-label="Python code" rows="1" spellcheck="false" autocorrect="off"
  autocapitalize="off" autocomplete="off" writingsuggestions="false"></textarea></div>
<div class="controls"><button name="run">Run</button><button name="edit">Edit</button>
<button name="undo" hidden>Undo reset</button><span role="status"></span></div>
<pre class="output" role="group" aria-label="Output" tabindex="0" hidden></pre>`;

const ENDINGS = {
  finished: "Done.",
  raised: "It ended with an error.",
  stopped: "Stopped.",
  flooded: "Stopped: too much output.",
  crashed: "Python crashed. Your code is kept.",
  unloaded: "Python could not be loaded. Check the connection and run it again.",
};

class Example extends HTMLElement {
  #printed = this.#part(".highlight");
  #original = codeOf(this.#part("code").textContent ?? "");
  /** What Reset last threw away. */
  #discarded = "";
  /** @type {(() => void) | undefined} */
  #stop;

  connectedCallback() {
    if (this.querySelector(".controls")) return;
    this.insertAdjacentHTML("beforeend", CONTROLS);
    this.#part("[name=run]").onclick = () => (this.#stop ? this.#stop() : this.#run());
    this.#part("[name=edit]").onclick = () => (this.#printed.hidden ? this.#reset() : this.#edit(this.#original));
    this.#part("[name=undo]").onclick = () => this.#edit(this.#discarded);
    this.#field.oninput = () => this.#changed();
    this.#field.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#run();
    };
    this.#field.onbeforeinput = keepIndent;
    this.#show(recallEdit(this.#original) ?? null);
  }

  disconnectedCallback() {
    this.#stop?.();
  }

  get #field() {
    return /** @type {HTMLTextAreaElement} */ (this.#part("textarea"));
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.querySelector(selector));
  }

  /** @param {string | null} edit Null for the example as it was printed. */
  #show(edit) {
    this.#printed.hidden = edit !== null;
    this.#part(".editing").hidden = edit === null;
    this.#part("[name=edit]").textContent = edit === null ? "Edit" : "Reset";
    this.#field.value = edit ?? this.#original;
    this.#changed();
  }

  #changed() {
    // The style sheet sizes the field by an unseen copy of its text.
    this.#part(".editing").dataset.text = this.#field.value;
    keepEdit(this.#original, this.#field.value);
  }

  /** @param {string} code */
  #edit(code) {
    this.#show(code);
    this.#part("[name=undo]").hidden = true;
    this.#field.focus({ preventScroll: true });
  }

  #reset() {
    this.#stop?.();
    this.#discarded = this.#field.value;
    this.#part("[name=undo]").hidden = this.#discarded === this.#original;
    this.#part(".output").hidden = true;
    this.#say("");
    this.#show(null);
  }

  #run() {
    this.#stop?.();
    this.#part(".output").replaceChildren();
    this.#part(".output").hidden = true;
    this.#part("[name=run]").textContent = "Stop";
    this.#say("Loading Python…");
    const earlier = this.#cellsAbove().map((each) => each.#field.value);
    this.#stop = run(this.#field.value, earlier, (report) => this.#hear(report));
  }

  /** In a notebook, those that it builds on. None builds on a folded one, which is a check. */
  #cellsAbove() {
    const cells = [...(this.closest(".notebook")?.querySelectorAll("rules-example") ?? [])];
    return /** @type {Example[]} */ (cells.slice(0, cells.indexOf(this)).filter((each) => !each.closest("details")));
  }

  /** @param {Report} report */
  #hear(report) {
    const output = this.#part(".output");
    if (report.kind === "started") {
      this.#say(this.#cellsAbove().length ? "Running the cells down to here…" : "Running…");
    } else if (report.kind === "output") {
      output.hidden = false;
      output.append(report.text);
    } else {
      this.#stop = undefined;
      this.#part("[name=run]").textContent = "Run";
      this.#say(report.kind === "finished" && output.hidden ? "Done. It printed nothing." : ENDINGS[report.kind]);
      if (report.kind === "raised") output.scrollTop = output.scrollHeight;
    }
  }

  /** @param {string} words */
  #say(words) {
    this.#part("[role=status]").textContent = words;
  }
}

/**
 * A new line starts under the last, or further in after a colon. Tab is left to move the focus.
 * @param {InputEvent} event
 */
function keepIndent(event) {
  if (event.inputType !== "insertLineBreak") return;
  const { value, selectionStart } = /** @type {HTMLTextAreaElement} */ (event.target);
  const line = value.slice(0, selectionStart).split("\n").pop() ?? "";
  const indent = /^ */.exec(line)?.[0] + (line.endsWith(":") ? "    " : "");
  // Unlike setting the value, this can be undone.
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
}

customElements.define("rules-example", Example);
