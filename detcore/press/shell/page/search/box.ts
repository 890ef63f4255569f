/** The header's search box. The index is loaded when a reader first uses it. */

import { PythonFailure } from "../../python/failure.ts";
import { loadScript } from "../../python/loader.ts";
import { siteRoot } from "../../book.ts";
import { language, plural, t } from "../../wording.ts";
import { checkRelease, pageRelease } from "../../offline/release.ts";
import { all, element, part } from "../dom.ts";
import { type Term, Vocabulary } from "./query.ts";
import { excerpt, type Hit, type Index, search } from "./ranking.ts";

const HITS_AT_A_TIME = 20;

declare const handbookSearchIndex: Index;

async function loadIndex(): Promise<Index & { vocabulary: Vocabulary }> {
  if (!await checkRelease()) throw new PythonFailure("outdated");
  await loadScript(`assets/search/${language}.js?v=${pageRelease}`);
  const { pages, synonyms } = handbookSearchIndex;
  const text = pages.flatMap(({ sections }) => sections.flat());
  return { pages, synonyms, vocabulary: new Vocabulary(text, synonyms) };
}

export function startSearch(): void {
  const form = document.querySelector<HTMLFormElement>("form.book-search");
  if (!form) return;
  const field = part<HTMLInputElement>("input", form);
  const panel = part(".search-results", form);
  const [summary, list] = [part("p", panel), part("ol", panel)];
  let index: ReturnType<typeof loadIndex> | undefined;

  const update = async () => {
    panel.hidden = field.value.trim() === "";
    if (!index) summary.textContent = t("Loading…");
    try {
      const { pages, vocabulary } = await (index ??= loadIndex());
      const { words, isExact } = vocabulary.words(field.value);
      const terms = vocabulary.terms(words);
      const hits = search(pages, terms);
      summary.textContent = describe(hits.length, isExact ? "" : words.join(" "));
      list.replaceChildren();
      appendHits(list, hits, terms);
      panel.scrollTop = 0;
    } catch (error) {
      index = undefined;
      summary.textContent = error instanceof PythonFailure && error.kind === "outdated"
        ? error.message
        : t("Search could not be loaded. Check the connection, or reload the page.");
    }
  };
  const close = () => {
    if (form.contains(document.activeElement)) (document.activeElement as HTMLElement).blur();
    panel.hidden = true;
  };

  field.addEventListener("focus", update);
  field.addEventListener("input", update);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await update();
    list.querySelector("a")?.click();
  });
  list.addEventListener("click", ({ target }) => (target as Element).closest("a") && close());
  form.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = all("input, a, button", form);
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  });
  for (const type of ["focusin", "pointerdown"]) {
    document.addEventListener(type, ({ target }) => form.contains(target as Node) || close());
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
    event.preventDefault();
    field.focus();
  });
  form.hidden = false;
}

function describe(count: number, instead: string): string {
  if (count === 0) return t("No section matches. Try fewer words.");
  const found = plural("{count} matching section", "{count} matching sections", count);
  return instead ? t("{found} for “{instead}”", { found, instead }) : found;
}

function appendHits(list: HTMLElement, hits: Hit[], terms: Term[]): void {
  list.append(...hits.slice(0, HITS_AT_A_TIME).map((hit) => listed(hit, terms)));
  if (hits.length <= HITS_AT_A_TIME) return;
  const more = element("button", { type: "button" }, t("Show more"));
  const item = list.appendChild(element("li", {}, more));
  more.addEventListener("click", () => {
    appendHits(list, hits.slice(HITS_AT_A_TIME), terms);
    part("a", item.nextElementSibling!).focus();
    item.remove();
  });
}

function listed({ page, section }: Hit, terms: Term[]): HTMLElement {
  const [anchor, heading] = section;
  const href = new URL(page.url + (anchor && `#${anchor}`), siteRoot).href;
  const place = [anchor && page.title, page.isForeign && t("in another language")].filter(Boolean);
  const link = element(
    "a",
    { href },
    element("small", {}, place.join(" · ")),
    element("strong", {}, ...marked(heading, terms)),
    element("span", {}, ...marked(excerpt(section, terms), terms)),
  );
  return element("li", {}, link);
}

function marked(text: string, terms: Term[]): (Node | string)[] {
  // To the end of a Latin word. A vowel sign or tone mark stays with the letter that carries it.
  const sources = terms.map(({ any }) => any.source).join("|");
  const match = new RegExp(`((?:${sources})[a-z\\p{M}]*)`, "giu");
  return text.split(match).map((piece, at) => at % 2 ? element("mark", {}, piece) : piece);
}
