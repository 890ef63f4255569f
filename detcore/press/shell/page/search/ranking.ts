/** Substring search, which needs no word breaks and so treats all scripts alike. */

import type { Term } from "./query.ts";

/** Written by `detcore.press.site.search`. */
export interface Index {
  pages: IndexedPage[];
  synonyms: string[][];
}

interface IndexedPage {
  url: string;
  title: string;
  isForeign: boolean;
  isManual: boolean;
  sections: Section[];
}

type Section = [anchor: string, heading: string, text: string, code: string];

export interface Hit {
  page: IndexedPage;
  section: Section;
  score: number;
}

const USUAL_SECTIONS = 10; // so that a page of one long list does not seem to be about everything
const [BEFORE_MATCH, EXCERPT_LENGTH, LONGEST_WORD] = [45, 170, 15];

/** Every section that has all the terms: the book before its manual, and then the best first. */
export function search(pages: IndexedPage[], terms: Term[]): Hit[] {
  const sections = pages.flatMap((page) => page.sections.map((section) => ({ page, section })));
  const columns = terms.map((term) => {
    const scores = pages.flatMap((page) => scoresIn(page, term));
    const rarity = Math.log(1 + sections.length / scores.filter(Boolean).length);
    return scores.map((score) => score && score * rarity);
  });
  const hits = sections.flatMap((place, at) => {
    const scores = columns.map((column) => column[at]);
    return terms.length && scores.every(Boolean) ? [{ ...place, score: sum(scores) }] : [];
  });
  const rank = ({ page }: Hit) => 2 * Number(page.isManual) + Number(page.isForeign);
  return hits.sort((a, b) => rank(a) - rank(b) || b.score - a.score);
}

/** For each section; 0 where it lacks the term. A page that is about the term lifts them all. */
function scoresIn(page: IndexedPage, { own, any }: Term): number[] {
  const count = (text: string, term = any) => text.match(term)?.length ?? 0;
  const mentions = page.sections.map(([, , text]) => count(text));
  const density = sum(mentions) / Math.max(mentions.length, USUAL_SECTIONS);
  const topic = 2 * Math.log2(1 + density) + (count(`${page.title} ${page.url}`) ? 3 : 0);
  return page.sections.map(([anchor, heading, text, code], at) => {
    // An anchor or an address is the author's own name for it, and is the same in every language.
    const isNamed = anchor ? anchor.match(any)?.[0] === anchor : count(page.url) > 0;
    const named = isNamed ? 4 : count(heading) ? 3 : 0;
    const score = named + Math.log2(1 + mentions[at]) + Math.log2(1 + count(code)) / 2;
    return score && score + topic + (count(`${heading} ${text} ${code}`, own) ? 3 : 0);
  });
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

/** The words round the first match: in the prose, or else in the code. */
export function excerpt([, heading, prose, code]: Section, terms: Term[]): string {
  const first = (text: string) => terms.map(({ any }) => text.search(any)).find((at) => at >= 0);
  const text = first(heading + prose) === undefined && first(code) !== undefined ? code : prose;
  const from = (first(text) ?? 0) - BEFORE_MATCH;
  const start = from > 0 ? breakAfter(text, from) : 0;
  const end = breakAfter(text, start + EXCERPT_LENGTH);
  return `${start > 0 ? "…" : ""}${text.slice(start, end).trim()}${end < text.length ? "…" : ""}`;
}

/** The next space, or failing that the next letter that is not part of the one before it. */
function breakAfter(text: string, at: number): number {
  const ahead = text.slice(at, at + LONGEST_WORD);
  return at + Math.max(0, ahead.search(ahead.includes(" ") ? / / : /[^\p{M}\u0e30\u0e32\u0e33]/u));
}
