/** The ways in which a word may be written, as the source of a regular expression. */

const JOINS = /[-\u2010\u2011_\s]/g;
// Tone marks, which are the commonest slip in Thai, and the accents of other scripts.
const MARKS = "[\\u0e47-\\u0e4c\\u0300-\\u036f]";
/** A shorter word is too easily found by chance: inside another, across two, or misspelt. */
const LONG = 5;

/** What a word may hold, and what a text may have in its place. */
const VARIANTS: [inWord: RegExp, inText: string][] = [
  [/(?<=[a-z]{3})ou?r/, "ou?r"], // colour
  [/(?<=[a-z]{2}[tb])(?:re|er|r)$/, "(?:er|re?)"], // centre
  [/(?<=[a-z]{3}[iy])[sz]/, "[sz]"], // quantise
  [/(?<=[a-z]{2}en)[cs]e?$/, "[cs]"], // licence
  [/(?<=[a-z]{3})ll?/, "ll?"], // labeller
  [/(?<=^gr)[ae](?=y)/, "[ae]"], // grey
  [/(?<=[a-z]{2}[^aeiou])(?:y|ie)$/, "(?:y|ie)"], // penalties
  [/['\u2019]/, "['’]"],
];
const PIECE = new RegExp(VARIANTS.map(([inWord]) => `(${inWord.source})|`).join("") + ".", "gu");

/** A query as the book would have typed it. */
export function tidy(query: string): string {
  return query.normalize().toLowerCase()
    .replace(/[\u200b-\u200d"\u201c\u201d*?\u0e46]|[,.:;!](?=\s|$)/g, "")
    .replace(/\u0e4d([\u0e48-\u0e4b]?)\u0e32/g, "$1\u0e33") // Thai's sara am can be typed as two keys
    .replaceAll("\u0e40\u0e40", "\u0e41") // so can sara ae
    .replace(/(?<=\p{sc=Thai})(?=[a-z\d])|(?<=[a-z\d])(?=\p{sc=Thai})/gu, " ");
}

/** Finds a word or phrase however it is spelt, joined or ended. Two spellings give one pattern. */
export function spellings(word: string): string {
  const root = stem(bare(word));
  if (!root) return literal(word);
  const pieces = [...root.matchAll(PIECE)].map(([piece, ...variants]) =>
    VARIANTS[variants.findIndex(Boolean)]?.[1] ?? literal(piece)
  );
  if (/^\d+$/.test(root)) return `(?<!\\d)${pieces.join(",?")}`;
  if (!/^[a-z]/.test(root)) {
    // A Thai vowel that is written first belongs to the letter after it.
    return `(?<![\u0e40-\u0e44])${pieces.map((piece) => `${piece}${MARKS}*`).join("")}`;
  }
  // A Latin word starts a word: "AP" is not in "shape". A short one ends it: nor in "apple".
  const isLong = bare(word).replace(/e?s$/, "").length >= LONG;
  const body = pieces.join(isLong ? "[-‐‑_ ]?" : "[-‐‑_]?");
  return `(?<![a-z])${body}${isLong ? "" : "(?:e?s|ed|ing)?(?![a-z])"}`;
}

/** Finds a word that the reader has not finished typing. */
export function beginnings(word: string): string {
  return `(?<![a-z])${literal(word)}[a-z]*`;
}

/** Finds a word that has one letter wrong, missing, added or out of turn. */
export function slips(word: string): string {
  const letters = [...word].map(literal);
  if (letters.length < LONG || /\d/.test(word)) return "(?!)";
  const any = "[\\p{L}\\p{M}]";
  const edits = letters.flatMap((letter, at) => {
    const [before, after] = [letters.slice(0, at), letters.slice(at + 1)];
    return [
      [...before, `${any}?`, ...after],
      [...before, letter, any, ...after],
      [...before, ...after.slice(0, 1), letter, ...after.slice(1)],
    ];
  });
  return `(?<![a-z])(?:${edits.map((edit) => edit.join("")).join("|")})s?(?![a-z])`;
}

function literal(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

function bare(word: string): string {
  return word.replace(JOINS, "").replace(new RegExp(MARKS, "gu"), "").replace(/(?<=\d),/g, "");
}

/** English without its ending: "labelled" and "labels" become "label". */
function stem(word: string): string {
  return word
    .replace(/(?<=[a-z](?:x|ss|ch|sh)|^bus)es$|(?<=[a-z]{2}[^isu])s$/, "")
    .replace(/(?<=[a-z]{2}([gmnpt]))\1(?:ing|ed)$/, "")
    .replace(/(?<=[a-z]{3}[^e])(?:ing|ed)$|(?<=[a-z]{4}[^ir])e$/, "");
}
