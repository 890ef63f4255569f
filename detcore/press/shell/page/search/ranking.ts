/** Substring search, which needs no word breaks and so treats all scripts alike. */

/** Written by `detcore.press.site.search`. */
export interface IndexedPage {
  url: string;
  title: string;
  isForeign: boolean;
  sections: [anchor: string, heading: string, text: string][];
}

export interface Hit {
  page: IndexedPage;
  anchor: string;
  heading: string;
  excerpt: string;
  score: number;
}

const MAX_TERMS = 12;
const [BEFORE_MATCH, EXCERPT_LENGTH] = [45, 170];
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

/** One pattern for each word of the query; a section must match them all. */
export function parseQuery(query: string): RegExp[] {
  const terms = query
    .replace(/[\u200b-\u200d"“”*?]/g, "")
    .replace(/\u0e4d([\u0e48-\u0e4b]?)\u0e32/g, "$1\u0e33") // Thai's sara am can be typed as two keys
    .replaceAll("\u0e40\u0e40", "\u0e41") // so can sara ae
    .replace(/(?<=\p{sc=Thai})(?=[a-z\d])|(?<=[a-z\d])(?=\p{sc=Thai})/giu, " ")
    .split(/\s+/)
    .filter(Boolean);
  return [...new Set(terms)].slice(0, MAX_TERMS).map(toPattern);
}

function toPattern(term: string): RegExp {
  // "anchors" finds "anchor", and "boxes" finds "box".
  const stem = term.replace(/(?<=^[a-z]+(?:x|ss|ch))es$|(?<=^[a-z]{2,}[^isu])s$/i, "");
  const literal = stem
    .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
    .replace(/(?<=\d),?(?=\d)/g, ",?")
    .replace(/['’]/g, "['’]");
  // A short Latin term starts a word: "AP" is not in "shape", nor "IoU" in "previous".
  const start = /^[a-z]{1,4}$/i.test(stem) ? "(?<![a-z])" : "";
  return new RegExp(start + literal, "gi");
}

/** The same query cut at word breaks, for a phrase that the book words another way. */
export function loosen(query: string): string {
  const words = [...WORDS.segment(query)].filter((word) => word.isWordLike);
  return words.map((word) => word.segment).join(" ");
}

/** Every matching section, once, best first. */
export function search(pages: IndexedPage[], terms: RegExp[]): Hit[] {
  const count = (text: string, term: RegExp) => text.match(term)?.length ?? 0;
  const hits = pages.flatMap((page) =>
    page.sections.flatMap(([anchor, heading, text]) => {
      const scores = terms.map((term) =>
        (count(heading, term) ? (anchor ? 4 : 6) : 0) + Math.log2(1 + count(text, term))
      );
      if (terms.length === 0 || scores.includes(0)) return [];
      const inTitle = terms.filter((term) => count(page.title, term)).length;
      const score = scores.reduce((sum, each) => sum + each, inTitle);
      return [{ page, anchor, heading, excerpt: excerpt(text, terms), score }];
    })
  );
  const isForeign = (hit: Hit) => Number(hit.page.isForeign);
  return hits.sort((a, b) => isForeign(a) - isForeign(b) || b.score - a.score);
}

/** The words round the first match. */
function excerpt(text: string, terms: RegExp[]): string {
  const match = terms.map((term) => text.search(term)).find((at) => at >= 0) ?? 0;
  const words = WORDS.segment(text);
  const start = words.containing(Math.max(0, match - BEFORE_MATCH))?.index ?? 0;
  const end = words.containing(start + EXCERPT_LENGTH)?.index ?? text.length;
  return `${start > 0 ? "…" : ""}${text.slice(start, end).trim()}${end < text.length ? "…" : ""}`;
}
