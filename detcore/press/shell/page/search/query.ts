/** What a reader typed, as terms to look for. */

import { t } from "../../wording.ts";
import { beginnings, slips, spellings, tidy } from "./spelling.ts";

export interface Term {
  /** The word itself, in any spelling. */
  own: RegExp;
  /** That, or any of the book's synonyms for it. */
  any: RegExp;
}

const MOST_WORDS = 12;
const LONGEST_PHRASE = 4;
const SHORTEST_PIECE = 3;
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Han}]/u;

/** The frame of a question. Its translation lists the words that do that job in its language. */
const IDLE_WORDS = t("how what why which is are do does can I my a an the to of in for")
  .toLowerCase().split(" ").map((word) => UNSPACED.test(word) ? word : `(?<!\\S)${word}(?!\\S)`);

const pattern = (source: string) => new RegExp(source, "giu");

function subjectOf(query: string): string {
  return tidy(query).replace(pattern(IDLE_WORDS.join("|")), " ").trim() || tidy(query);
}

/** The words that a book has, in its text and in its list of synonyms. */
export class Vocabulary {
  readonly #text: string;
  readonly #synonyms: { inQuery: string[]; inText: string[] }[];

  constructor(text: string[], synonyms: string[][]) {
    this.#text = [...text, ...synonyms.flat()].join("\n").toLowerCase();
    this.#synonyms = synonyms.map((words) => ({
      inQuery: words.map((word) => spellings(subjectOf(word))),
      inText: words.map((word) => spellings(word.toLowerCase())),
    }));
  }

  /** The query's words. One that the book lacks gives way to the nearest that it has, if any. */
  words(query: string): { words: string[]; isExact: boolean } {
    const typed = subjectOf(query).split(/\s+/).filter(Boolean).slice(0, MOST_WORDS);
    const words = typed.flatMap((word) => this.#has(word) ? word : this.#nearest(word));
    return { words, isExact: words.join() === typed.join() };
  }

  /** A term for each word, or for each run of words that the book lists as a synonym. */
  terms(words: string[]): Term[] {
    if (!words.length) return [];
    let length = Math.min(LONGEST_PHRASE, words.length);
    const phrase = () => spellings(words.slice(0, length).join(" "));
    const alike = () =>
      this.#synonyms.flatMap(({ inQuery, inText }) => inQuery.includes(phrase()) ? inText : []);
    while (length > 1 && !alike().length) length--;
    const own = length > 1 || this.#finds(phrase()) ? phrase() : beginnings(words[0]);
    const term = { own: pattern(own), any: pattern([own, ...alike()].join("|")) };
    return [term, ...this.terms(words.slice(length))];
  }

  #has(word: string): boolean {
    return this.#finds(spellings(word)) || this.#finds(beginnings(word));
  }

  #finds(source: string): boolean {
    return pattern(source).test(this.#text);
  }

  #nearest(word: string): string[] {
    const counts = new Map<string, number>();
    for (const [near] of this.#text.matchAll(pattern(slips(word)))) {
      counts.set(near, (counts.get(near) ?? 0) + 1);
    }
    const [commonest] = [...counts].sort((a, b) => b[1] - a[1]);
    const parts = UNSPACED.test(word) ? this.#pieces(word) : word.match(/[\p{L}\p{N}]+/gu) ?? [];
    return commonest ? [commonest[0]] : parts.length ? parts : [word];
  }

  /** Text with no spaces, cut into the longest stretches that the book has. */
  #pieces(text: string): string[] {
    // A vowel or a mark stays with the letter that carries it.
    const letters = text.match(/[\u0e40-\u0e44]?.[\p{M}\u0e30\u0e32\u0e33]*/gu) ?? [];
    const pieces = [];
    while (letters.length) {
      let piece = letters.shift()!;
      while (letters.length && this.#text.includes(piece + letters[0])) piece += letters.shift();
      pieces.push(piece);
    }
    const words = pieces.filter((piece) => piece.length >= SHORTEST_PIECE);
    return words.length * 2 > pieces.length ? words : [];
  }
}
