// The dialog behind every "Cite" button. Python writes the link and the text.

import { download } from "./files.js";
import { part, ROOT } from "./widget.js";
import { asPng } from "./pictures.js";
import { ask, python } from "./python.js";

/**
 * @typedef {object} Cited
 * @property {string} title
 * @property {string} link
 * @property {Record<string, Record<string, string>>} texts
 * @property {string[]} pictures
 */

/** @type {Record<string, number>} */
const LIMITS = { discord: 2000, reddit: 10_000 };
const LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(ROOT).hostname);

const PATIENCE_MS = 3000;
const STILL_TRYING = "The other readings are still being tried, which can take minutes. Post this now, or wait for them.";

const VENUE = "who-strikes-first/venue";

const ADVICE = {
  reddit: "Paste it into Reddit's Markdown editor.",
  discord: "",
  bbcode: "BBCode, for EN World, Dragonsfoot and the like.",
  text: "",
};

const FORM = `
<form method="dialog" class="widget">
  <div class="toolbar">
    <span class="title" id="cited-title"></span>
    <button>Close</button>
  </div>
  <p class="remark trouble" role="status"></p>
  <section class="text">
    <div class="row">
      <div class="choice" role="radiogroup" aria-label="Where you will post it">
        <label><input type="radio" name="venue" value="reddit" checked>Reddit</label>
        <label><input type="radio" name="venue" value="discord">Discord</label>
        <label><input type="radio" name="venue" value="bbcode">Forum</label>
        <label><input type="radio" name="venue" value="text">Plain text</label>
      </div>
      <div class="choice" role="radiogroup" aria-label="Length">
        <label><input type="radio" name="extent" value="short" checked>Short</label>
        <label><input type="radio" name="extent" value="full">Full</label>
      </div>
    </div>
    <textarea name="post" aria-label="Text to paste" readonly></textarea>
    <div class="row">
      <p class="remark"></p>
      <button type="button" name="copy" value="post" class="primary">Copy post</button>
    </div>
  </section>
  <section class="link">
    <label class="when" for="cited-link">Permanent link</label>
    <div class="row">
      <input id="cited-link" name="link" readonly>
      <button type="button" name="copy" value="link">Copy link</button>
    </div>
    <p class="remark"></p>
  </section>
  <section class="pictures">
    <label class="when" for="cited-picture">Picture</label>
    <div class="row">
      <select id="cited-picture" name="picture"></select>
      <button type="button" name="copy" value="picture">Copy picture</button>
      <button type="button" name="save" value="png">Save PNG</button>
      <button type="button" name="save" value="svg">Save SVG</button>
    </div>
  </section>
</form>`;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The venue is only remembered where the browser allows it.
  }
}

class CiteDialog {
  #dialog = document.createElement("dialog");
  /** @type {object | null} */
  #subject = null;
  /** @type {Cited | null} */
  #cited = null;
  /** The post on show lacks its rival readings. */
  #provisional = false;

  constructor() {
    const dialog = this.#dialog;
    dialog.className = "citing md-typeset";
    dialog.setAttribute("aria-labelledby", "cited-title");
    dialog.innerHTML = FORM;
    withStorage((kept) => (this.#field("venue").value = kept.getItem(VENUE) ?? ""));
    dialog.addEventListener("change", () => {
      this.#showText();
      withStorage((kept) => kept.setItem(VENUE, this.#field("venue").value));
    });
    dialog.addEventListener("close", () => dialog.open || (this.#subject = null));
    // Material takes single letters for shortcuts, and would turn the page behind.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog) dialog.close();
      if (target === this.#field("link")) this.#field("link").select();
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.name === "copy") this.#copy(target);
      if (target.name === "save") this.#save(target.value);
    });
    addEventListener("popstate", () => dialog.close());
    document.body.append(dialog);
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#dialog.querySelector("form")?.[name]);
  }

  /** @param {string} message */
  #say(message) {
    part(this.#dialog, "[role=status]").textContent = message;
  }

  /**
   * @param {{ kind: string, [key: string]: unknown }} subject The request that drew what is cited.
   * @param {string} link Its address, if that is known without Python.
   */
  async open(subject, link = "") {
    this.#subject = subject;
    this.#show(null, link);
    this.#say(python.state === "live" ? "Writing the citation…" : "Loading Python, which writes the citation…");
    this.#dialog.showModal();
    const patience = Date.now() + PATIENCE_MS;
    this.#provisional = false;
    for (;;) {
      /** @type {boolean} */
      const hurried = subject.kind === "odds" && !this.#provisional && Date.now() > patience;
      const reply = await this.#ask({ at_once: hurried });
      if (subject !== this.#subject) return;
      if (reply.error) return this.#say(reply.error);
      if (reply.working) {
        if (!this.#provisional) this.#say("Working it out under every reading of the rules…");
        continue;
      }
      this.#show(reply, reply.link);
      if (!this.#provisional) part(this.#dialog, "[name=copy]").focus();
      this.#provisional = hurried;
      this.#say(hurried ? STILL_TRYING : "");
      if (!hurried) return;
    }
  }

  /** @param {object} more */
  #ask(more) {
    return ask({ kind: "cite", subject: this.#subject, ...more }).catch(() => ({
      error: python.trouble || "The citation needs Python, which is not running. Close this and try again.",
    }));
  }

  /**
   * @param {Cited | null} cited
   * @param {string} link
   */
  #show(cited, link) {
    const dialog = this.#dialog;
    const pictures = cited?.pictures ?? [];
    this.#cited = cited;
    part(dialog, ".title").textContent = cited ? `Cite: ${cited.title}` : "Cite";
    part(dialog, ".link").hidden = !link;
    part(dialog, ".text").hidden = !cited;
    part(dialog, ".pictures").hidden = !pictures.length;
    part(dialog, ".link .remark").textContent = [
      LOCAL ? "This copy of the site is on your own computer, so the link opens only here." : "",
      link.length > LIMITS.discord ? "It is too long for a Discord message." : "",
    ].join(" ");
    this.#field("link").value = link;
    this.#field("picture").replaceChildren(...pictures.map((name) => new Option(name)));
    this.#field("picture").hidden = pictures.length < 2;
    this.#showText();
  }

  #showText() {
    const venue = /** @type {keyof typeof ADVICE} */ (this.#field("venue").value);
    const text = this.#cited?.texts[venue][this.#field("extent").value] ?? "";
    const size = `${text.length.toLocaleString("en")} characters`;
    const fit = text.length > (LIMITS[venue] ?? Infinity) ? ", too many for one message there" : "";
    this.#field("post").value = text;
    this.#field("post").scrollTop = 0;
    part(this.#dialog, ".text .remark").textContent = `${ADVICE[venue]} ${size}${fit}.`;
  }

  /** @param {HTMLButtonElement} button */
  async #copy(button) {
    const field = this.#field(button.value);
    try {
      // Safari wants the clipboard to be asked within the tap, so the picture is only promised.
      if (button.value !== "picture") await navigator.clipboard.writeText(field.value);
      // eslint-disable-next-line oldest/scripts -- A browser without it is told to save the picture.
      else await navigator.clipboard.write([new ClipboardItem({ "image/png": this.#picture().then(asPng) })]);
    } catch {
      // A page served without HTTPS has no clipboard.
      if (button.value === "picture") return this.#say("The browser would not copy it. Save it instead.");
      field.focus();
      field.select();
      return this.#say(`The browser would not copy it. The ${button.value} is selected: copy it yourself.`);
    }
    this.#say(this.#provisional ? STILL_TRYING : "");
    button.ariaLive = "polite";
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = `Copy ${button.value}`), 1500);
  }

  async #picture() {
    const picture = this.#field("picture").value;
    let reply;
    do reply = await this.#ask({ picture, at_once: this.#provisional });
    while (reply.working);
    if (reply.error) throw new Error(reply.error);
    return new Blob([reply.svg], { type: "image/svg+xml" });
  }

  /** @param {string} format */
  async #save(format) {
    const name = `${this.#cited?.title}, ${this.#field("picture").value}.${format}`;
    try {
      const svg = await this.#picture();
      download(name, format === "png" ? await asPng(svg) : svg);
    } catch (error) {
      this.#say(/** @type {Error} */ (error).message);
    }
  }
}

/** @type {CiteDialog | undefined} */
let dialog;

/** @param {HTMLButtonElement} button */
export function cite(button) {
  dialog ??= new CiteDialog();
  const widget = /** @type {any} */ (button.closest("rules-odds, .widget"));
  if (button.value) {
    const [system, anchor] = button.value.split("#");
    dialog.open({ kind: "rule", system, anchor, root: ROOT }, `${ROOT}systems/${system}/#${anchor}`);
  } else if (widget.dataset.figure) {
    const link = `${location.origin}${location.pathname}#${widget.id}`;
    dialog.open({ kind: "figure", figure: JSON.parse(widget.dataset.figure), link }, link);
  } else {
    // A live widget knows what it shows now. A still one was told by the build.
    dialog.open({ ...(widget.subject ?? JSON.parse(widget.dataset.subject)), root: ROOT });
  }
}
