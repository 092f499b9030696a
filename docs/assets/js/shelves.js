// What is kept by name in this browser, apart from the fight in progress.

import { FORMAT, moveToUnread, SHELVES_KEY as KEY } from "./keeping.js";
import { askToPersist } from "./storage.js";

/**
 * A house rule is kept as its id. Readings are kept under the id of their system.
 * @typedef {"parties" | "encounters" | "rules" | "readings"} Kind
 * @typedef {Record<Kind, [name: string, content: any][]>} Shelves
 */

/** @type {Shelves} */
const EMPTY = { parties: [], encounters: [], rules: [], readings: [] };
const KINDS = /** @type {Kind[]} */ (Object.keys(EMPTY));
const NOT_KEPT = "This browser will not keep it.";

/**
 * @param {any} shelves
 * @returns {shelves is Shelves}
 */
const areShelves = (shelves) =>
  KINDS.every(
    (kind) => Array.isArray(shelves?.[kind]) && shelves[kind].every((each) => typeof each?.[0] === "string" && each[1]),
  ) &&
  shelves.rules.every((/** @type {unknown[]} */ [, id]) => typeof id === "string") &&
  shelves.readings.every((/** @type {any[]} */ [, own]) => own.constructor === Object && Object.values(own).every((each) => typeof each === "string"));

/** @returns {Shelves | undefined} Nothing if nothing is stored, it is damaged, or storage is refused. */
function stored() {
  try {
    const { format, ...kept } = { ...EMPTY, ...JSON.parse(localStorage.getItem(KEY) ?? "") };
    return format === FORMAT && areShelves(kept) ? kept : undefined;
  } catch {
    return undefined;
  }
}

/** @returns {Shelves} */
export const shelves = () => stored() ?? { ...EMPTY };

/** @param {Shelves} kept */
function store(kept) {
  try {
    if (!stored()) moveToUnread(KEY);
    localStorage.setItem(KEY, JSON.stringify({ ...kept, format: FORMAT }));
    askToPersist();
    return true;
  } catch {
    return false;
  }
}

/**
 * Adds what a file holds. Where a name is taken by something else, both are kept. An edition has
 * only one set of readings, so there the reader chooses.
 * @param {any} brought
 * @returns {string} What went wrong, if anything.
 */
export function restore(brought) {
  const more = { ...EMPTY, ...brought };
  if (!areShelves(more)) return "its kept lists are damaged.";
  const kept = shelves();
  for (const kind of KINDS) {
    const held = new Map(kept[kind]);
    for (const [name, content] of more[kind]) {
      const isFree = (/** @type {string} */ key) => !held.has(key) || JSON.stringify(held.get(key)) === JSON.stringify(content);
      let key = name;
      if (kind === "readings" && !isFree(key)) {
        if (!confirm(`Replace your rules for ${name} with those in the file?`)) continue;
        held.delete(key);
      }
      for (let nth = 2; !isFree(key); nth += 1) key = `${name} (${nth})`;
      held.set(key, content);
    }
    kept[kind] = [...held];
  }
  return store(kept) ? "" : NOT_KEPT;
}

/**
 * @param {Kind} kind
 * @param {string} name
 * @param {unknown} content
 * @returns {string} Why it was not kept, if it was not.
 */
export function keepAs(kind, name, content) {
  const kept = shelves();
  const held = new Map(kept[kind]);
  const taken = held.has(name) && JSON.stringify(held.get(name)) !== JSON.stringify(content);
  if (!name) return "Give it a name.";
  if (taken && !confirm(`Replace the “${name}” that is kept?`)) return "Give it another name.";
  return store({ ...kept, [kind]: [...held.set(name, content)] }) ? "" : NOT_KEPT;
}

/**
 * @param {Kind} kind
 * @param {string} name
 */
export function forget(kind, name) {
  if (!confirm(`Forget “${name}”? This cannot be undone.`)) return;
  const kept = shelves();
  store({ ...kept, [kind]: kept[kind].filter(([each]) => each !== name) });
}

/** @returns {Record<string, Record<string, string>>} By system, then by dispute. */
export const myReadings = () => Object.fromEntries(shelves().readings);

/**
 * @param {string} system
 * @param {Record<string, string>} readings
 * @returns {string} What went wrong, if anything.
 */
export function keepReadings(system, readings) {
  const kept = shelves();
  const others = kept.readings.filter(([each]) => each !== system);
  /** @type {Shelves["readings"]} */
  const own = Object.keys(readings).length ? [[system, readings]] : [];
  return store({ ...kept, readings: [...others, ...own] }) ? "" : NOT_KEPT;
}
