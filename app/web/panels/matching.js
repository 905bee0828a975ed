// Finds materials and tools by their names, and by what they do.

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} kind words that it can be found by, but that would not explain a match
 * @property {string[]} sentences the first describes it
 */

const FILLERS = new Set(
  "a an and are can does for in is it of on or something stuff that the thing things to what which with".split(
    " ",
  ),
);
/** Words that people search for, under the word that the cards use. */
const SYNONYMS = {
  explode: "explosive explosion bomb boom tnt dynamite",
  burn: "flammable fuel",
  cold: "cool chill",
  heat: "hot warm",
  electric: "electricity power circuit",
  life: "animal creature alive bug",
  soil: "dirt earth",
  stone: "rock",
  lava: "magma",
  metal: "iron steel",
  eraser: "delete remove rubber",
};
const MEANINGS = new Map(
  Object.entries(SYNONYMS).flatMap(([meant, words]) =>
    words.split(" ").map((word) => [stem(word), stem(meant)]),
  ),
);

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** So that "melting" finds "melts". @param {string} word */
function stem(word) {
  return word.replace(/(?<!^.{0,2})(ing|ed|es|e|s)$/, "");
}

/** Whether they differ by one wrong, missing, extra or swapped letter. @param {string} a @param {string} b */
function isSlip(a, b) {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const swapped = x[1] + x[0] + x.slice(2);
  return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || swapped === y;
}

/** How well one word fits, and the sentence that it was found in. @param {Entry} entry @param {string} word */
function fit({ label, kind, sentences }, word) {
  const name = label.toLowerCase();
  const stems = [stem(word), MEANINGS.get(stem(word)) ?? word];
  /** @param {string} text */
  const has = (text) => wordsOf(text).some((each) => stems.some((part) => each.startsWith(part)));
  if (name === word) return { score: 100 };
  if (name.startsWith(word)) return { score: 80 };
  if (has(name)) return { score: 60 };
  if (word.length > 2 && name.includes(word)) return { score: 30 };
  if (has(kind)) return { score: 20 };
  const nth = sentences.findIndex(has);
  if (nth >= 0) return { score: nth ? 5 : 10, sentence: sentences[nth] };
  return { score: 0 };
}

/**
 * Those that have every word, best first, each with the sentence that says why.
 * @template {Entry} Found
 * @param {Found[]} entries
 * @param {string} query
 */
export function matches(entries, query) {
  const typed = wordsOf(query);
  const telling = typed.filter((word) => !FILLERS.has(word));
  const words = telling.length ? telling : typed;
  const found = entries.flatMap((entry) => {
    const fits = words.map((word) => fit(entry, word));
    if (!fits.length || fits.some(({ score }) => !score)) return [];
    const score = fits.reduce((sum, each) => sum + each.score, 0);
    const why = fits.find(({ sentence }) => sentence)?.sentence ?? entry.sentences[0];
    return [{ entry, why, score }];
  });
  if (found.length) return found.sort((a, b) => b.score - a.score);
  const near = entries.filter(({ label }) => isSlip(label.toLowerCase(), typed.join(" ")));
  return near.map((entry) => ({ entry, why: entry.sentences[0], score: 0 }));
}
