// The menu's drawer and the glossary's notes, in a browser without popovers. menu.css shows the one marked.

export {};

const shown = () => /** @type {HTMLElement | null} */ (document.querySelector("[popover].popped"));

Object.assign(HTMLElement.prototype, {
  /** @this {HTMLElement} */
  hidePopover() {
    this.classList.remove("popped");
  },
});

/** @type {HTMLElement | undefined} */
let opener;

function close() {
  if (shown()?.contains(document.activeElement)) opener?.focus();
  shown()?.classList.remove("popped");
}

// On the body, as iOS sends the window no click from plain text.
document.body.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const [button, before] = [target.closest("[popovertarget]"), shown()];
  if (button || !before?.contains(target)) close();
  const wanted = document.getElementById(button?.getAttribute("popovertarget") ?? "");
  if (!wanted || wanted === before) return;
  opener = /** @type {HTMLElement} */ (button);
  wanted.classList.add("popped");
  /** @type {HTMLElement | null} */ (wanted.querySelector("[autofocus]"))?.focus();
  wanted.dispatchEvent(new Event("toggle"));
});

addEventListener("keydown", ({ key }) => key === "Escape" && close());
