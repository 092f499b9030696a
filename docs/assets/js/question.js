// The table's forms: what each one sends, and what waits unsent in its fields.

import { isShown } from "./access.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @param {Element} within */
export const fieldsIn = (within) => /** @type {Field[]} */ ([...within.querySelectorAll("[data-keep]")]);

/** @param {Field} field */
export const keyOf = (field) => String(field.dataset.keep);

/** @param {Field} field */
export const valueOf = (field) =>
  field instanceof HTMLInputElement && field.type === "checkbox" ? String(field.checked) : field.value;

/** @param {string} ids Such as `c1,c2`. */
export const idsIn = (ids) => ids.split(",").filter(Boolean);

/** @param {string} dice Such as `2d6`. */
export function throwDice(dice) {
  const [count, faces] = dice.split("d").map(Number);
  const rolls = Array.from({ length: count || 1 }, () => 1 + Math.floor(Math.random() * faces));
  return rolls.reduce((sum, roll) => sum + roll);
}

/**
 * A group's own row or, if it is split, its members'.
 * @param {Element} form
 */
export const declarationsIn = (form) => [...form.querySelectorAll(".declaration")].filter(isShown);

/**
 * What a row declares for each in it: the parts that are in view, and differ from what was meant before.
 * @param {Element} row
 */
export function declared(row) {
  const changed = fieldsIn(row).filter((menu) => menu.offsetParent && menu.value !== menu.dataset.was);
  const parts = Object.fromEntries(changed.map((menu) => [menu.name, menu.value]));
  return idsIn(row.getAttribute("data-key") ?? "").map((who) => ({ who, ...parts }));
}

/** @param {Element} row */
export const altered = (row) =>
  [...row.querySelectorAll("option")].some((each) => each.defaultSelected && !each.selected) ||
  [...row.querySelectorAll("input")].some((each) => each.value !== each.defaultValue);

/**
 * A group that is split starts from what it had declared as one.
 * @param {Element} fold
 */
export function split(fold) {
  const menus = fieldsIn(/** @type {Element} */ (fold.previousElementSibling));
  for (const row of fold.querySelectorAll(".declaration")) {
    for (const [at, menu] of fieldsIn(row).entries()) {
      if (menu.value === menus[at].value) continue;
      menu.value = menus[at].value;
      menu.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

/**
 * The step that a form stands for. Declarations are apart, as they also need to know the round.
 * @param {HTMLFormElement} form
 * @returns {Record<string, any> | undefined}
 */
export function stepOf(form) {
  const data = new FormData(form);
  const { name, pasted, does, lasts, by, rounds, count, numbers } = Object.fromEntries(data);
  const die = /** @type {HTMLInputElement | null} */ (form.querySelector("[name=asked]"));
  if (die) return { do: "answer", address: die.dataset.for, value: die.valueAsNumber };
  if (form.matches("[name=paste]")) return { do: "paste", text: pasted };
  if (form.matches("[name=marker]")) return { do: "marker", name, count: Number(count) };
  if (form.matches("[name=effect]")) {
    const who = idsIn(data.getAll("who").join());
    return { do: "effect", name, who, lasts, by, rounds: Number(rounds), does: does === "named" ? null : does };
  }
  if (!form.matches(".dice")) return undefined;
  const values = [...form.querySelectorAll(".throw")].map((row) => {
    const typed = row.querySelector("input")?.value;
    return [row.getAttribute("data-key"), typed ? Number(typed) : null];
  });
  return { do: "roll", values: Object.fromEntries(values), totals: numbers === "totals" };
}

/**
 * Puts back what was chosen or typed but not yet sent, wherever it is still asked for.
 * @param {Element} within
 * @param {Record<string, string>} unsent
 */
export function refill(within, unsent) {
  for (const field of fieldsIn(within)) {
    const value = unsent[keyOf(field)];
    const offered = !(field instanceof HTMLSelectElement) || [...field.options].some((each) => each.value === value);
    if (value === undefined || !offered || valueOf(field) === value) continue;
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = value === "true";
    else field.value = value;
    field.closest(".split")?.toggleAttribute("open", true);
  }
}

/**
 * A card too tall for the screen is shown from the top of its round, where its question is.
 * @param {Element | null} card
 */
export function bringIntoView(card) {
  if (!card || card.clientHeight < innerHeight * 0.7) return card?.scrollIntoView({ block: "nearest" });
  const above = card.previousElementSibling;
  (above?.matches(".steps:not(:empty)") ? card : (card.closest(".round") ?? card)).scrollIntoView();
}
