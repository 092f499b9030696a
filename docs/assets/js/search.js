// Ranks the site's entries for a query. Material's own search indexes "D&amp;D", leaves punctuation
// on its words, and ranks a page with one of the words above a page with all of them.

/**
 * @typedef {{ location: string, title: string, text: string, tags?: string[], boost?: number }} Entry
 *   A page's opening, a section, a rule or a dispute. Its title and text are HTML, and its tags are
 *   the names of its page.
 * @typedef {{ entry: Entry, page: string, title: string[], names: string[][], counts: Map<string, number>, length: number }} Indexed
 */

const ORDINALS = ["first", "second", "third", "fourth", "fifth"];
const EDITION = String.raw`(?:[1-5](?:st|nd|rd|th)|${ORDINALS.join("|")})[\s-]+ed(?:ition)?\b`;
const GAME = String.raw`(?:advanced\s+|[ao])?(?:dungeons\s+(?:&|and)\s+dragons|d\s?[&n]\s?d)(?![a-z])`;
const WORD = new RegExp(String.raw`${EDITION}|${GAME}|b/x\b|\d\.\de?|[\p{L}\d]+(?:[&'’]\p{L}+)?`, "giu");
const IDLE = new Set("a an and are be can do does for get gets getting how i in is it my of on or the to vs what when with work".split(" "));

/** Stems that mean the same here. */
const SAME = new Map(
  Object.entries({
    armor: "armour",
    dex: "dexterity",
    disrupt: "spoil",
    fizzl: "spoil",
    init: "initiativ",
    interrupt: "spoil",
    lost: "los",
    loss: "los",
    ruin: "spoil",
    spoilt: "spoil",
    tied: "tie",
  }),
);

/** @type {Map<string, string>} */
const stems = new Map();

/**
 * One spelling for "AD&D" and "adnd", for "2nd edition" and "2e", for "spoils" and "interruption".
 * @param {string} word
 */
function stem(word) {
  let found = stems.get(word);
  if (found === undefined) stems.set(word, (found = spelt(word.toLowerCase())));
  return found;
}

/** @param {string} word */
function spelt(word) {
  if (new RegExp(`^${EDITION}`).test(word)) {
    return `${parseInt(word) || ORDINALS.findIndex((each) => word.startsWith(each)) + 1}e`;
  }
  if (new RegExp(`^${GAME}`).test(word)) return word[0] === "d" ? "dnd" : `${word[0]}dnd`;
  if (/^\d\.\de$/.test(word)) return word.slice(0, -1);
  if (IDLE.has(word)) return "";
  const plain = word.normalize("NFD").replace(/['’]s$|[/'’\p{M}]/gu, "");
  const short = plain.replace(/^([a-z]{2,}[^s])s$/, "$1").replace(/^([a-z]{3,})(?:ing|ed|e)$|^(.{5,}t)ion$/, "$1$2");
  return SAME.get(short) ?? short;
}

/** @param {string} text */
const words = (text) => (text.match(WORD) ?? []).map(stem).filter(Boolean);

/** @param {string} html */
const plain = (html) =>
  html.replace(/<\/?(?:code|su[bp])>/g, "").replace(/<[^>]*>/g, " ").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/**
 * @param {Entry} entry
 * @returns {Indexed}
 */
function indexed(entry) {
  const [text, counts] = [words(plain(entry.text)), new Map()];
  for (const word of text) counts.set(word, (counts.get(word) ?? 0) + 1);
  const [page, title] = [entry.location.split("#")[0], words(plain(entry.title))];
  return { entry, page, title, names: (entry.tags ?? []).map(words), counts, length: text.length };
}

/**
 * A word, and what it would be with any one letter left out. Words that share one are a slip apart.
 * @param {string} word
 */
const slips = (word) => [word, ...[...word].map((_, n) => word.slice(0, n) + word.slice(n + 1))];

/**
 * The stems that each word of the query stands for. One that the site never uses is taken to be
 * unfinished, or failing that misspelt.
 * @param {string} query
 * @param {Set<string>} known
 */
function termsOf(query, known) {
  const typed = new Map((query.match(WORD) ?? []).map((word) => [stem(word), word.toLowerCase()]));
  typed.delete("");
  return [...typed].map(([whole, word]) => {
    if (known.has(whole)) return { word, stems: new Set([whole]) };
    const begun = [...stems].filter(([each, its]) => known.has(its) && each.toLowerCase().startsWith(word));
    if (begun.length || word.length < 6) return { word, stems: new Set(begun.map(([, its]) => its)) };
    const near = new Set(slips(whole));
    return { word, stems: new Set([...known].filter((each) => slips(each).some((slip) => near.has(slip)))) };
  });
}

/**
 * How well an entry answers each term, and what it earns for being what the whole query names.
 * @param {Indexed} each
 * @param {Set<string>[]} terms
 */
function fit({ entry, page, title, names, counts, length }, terms) {
  const asked = (/** @type {string} */ word) => terms.some((term) => term.has(word));
  const holds = (/** @type {string[]} */ list, /** @type {Set<string>} */ term) => list.some((word) => term.has(word));
  const opening = entry.location === page;
  const named = names.filter((name) => name.length && name.every(asked));
  const exact = opening && named.some((name) => terms.every((term) => holds(name, term)));
  const ofTitle = title.filter(asked).length / (title.length || 1);
  let own = opening;
  const weights = terms.map((term) => {
    // In "5e surprise", 5e picks the page and surprise the place on it.
    if ((exact || page.startsWith("systems/")) && named.some((name) => holds(name, term))) return 5;
    let count = 0;
    for (const word of term) count += counts.get(word) ?? 0;
    const inText = count / (count + 0.5 + length / 100);
    const inTitle = holds(title, term) ? (opening ? 2 : 1) + 2 * ofTitle : 0;
    own ||= inText + inTitle > 0;
    return inText + (inTitle || (names.some((name) => holds(name, term)) ? 1 : 0));
  });
  const bonus = exact ? 3 : entry.location.endsWith("#sources") ? 0.5 : 1;
  return { weights, own, bonus: bonus * (entry.boost ?? 1) };
}

/**
 * The text as HTML, with the words that were found marked.
 * @param {string} text
 * @param {Set<string>} found
 */
function marked(text, found) {
  const parts = text.split(new RegExp(`(${WORD.source})`, WORD.flags));
  return parts.map((part, n) => (n % 2 && found.has(stem(part)) ? `<mark>${escaped(part)}</mark>` : escaped(part))).join("");
}

/**
 * A few lines, from the sentence that holds most of what was found.
 * @param {string} text
 * @param {Set<string>} found
 */
function excerpt(text, found) {
  const sentences = text.trim().replace(/\s+/g, " ").replace(/([.?]) (?=[A-Z])/g, "$1\n").split("\n");
  const held = sentences.map((each) => new Set(words(each).filter((word) => found.has(word))).size);
  const rest = sentences.slice(held.indexOf(Math.max(...held))).join(" ");
  return rest.length > 200 ? rest.slice(0, 200).replace(/ \S*$/, " …") : rest;
}

/**
 * Pages, best first, each as its entries. Only those with the most of the query's words are given.
 * @param {string} query
 * @param {Indexed[]} index
 * @param {Set<string>} known
 */
function search(query, index, known) {
  const terms = termsOf(query, known);
  const sets = terms.map((term) => term.stems);
  const found = new Set(sets.flatMap((each) => [...each]));
  const fits = index.map((each) => ({ ...each, ...fit(each, sets) })).filter((each) => each.own);
  const rarity = terms.map((_, n) => Math.log(1 + index.length / (1 + fits.filter((each) => each.weights[n]).length)));
  const held = (/** @type {{ weights: number[] }} */ { weights }) => weights.filter(Boolean).length;
  const most = Math.max(1, ...fits.map(held));
  const ranked = fits
    .filter((each) => held(each) === most)
    .map((each) => ({ ...each, score: each.bonus * each.weights.reduce((sum, weight, n) => sum + weight * rarity[n], 0) }))
    .sort((a, b) => b.score - a.score);

  /** @type {(entry: Entry, score: number, weights?: number[]) => object} */
  const shown = ({ location, title, text }, score, weights) => ({
    location,
    score,
    title: marked(plain(title), found),
    text: weights ? `<p>${marked(excerpt(plain(text), found), found)}</p>` : "",
    terms: Object.fromEntries(weights?.map((weight, n) => [terms[n].word, weight > 0]) ?? []),
  });
  return [...new Set(ranked.map((each) => each.page))].map((page) => {
    const entries = ranked.filter((each) => each.page === page).slice(0, 10);
    const results = entries.map((each) => shown(each.entry, each.score, each.weights));
    // Material heads each page's results with its opening.
    const opening = index.find((each) => each.entry.location === page);
    if (opening && !entries.some((each) => each.entry === opening.entry)) results.push(shown(opening.entry, 0));
    return results;
  });
}

/** @returns {Promise<(query: string) => object[][]>} */
export async function searcher() {
  const response = await fetch(new URL("../../search/entries.json", import.meta.url));
  const index = (await response.json()).docs.map(indexed);
  const known = new Set([...stems.values()].filter(Boolean));
  return (query) => search(query, index, known);
}
