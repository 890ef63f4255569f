/** Re-run the page's published code on this device, and compare with what the page displays. */

import { callAlone } from "../python/python.ts";
import { Status } from "../python/status.ts";
import { withSiteRoot } from "../book.ts";
import { t } from "../wording.ts";
import { PAGE_CALLS } from "./code/block.ts";
import { all, button, element, part, reveal } from "./dom.ts";
import type { PageData } from "./page-data.ts";

/** A whole chapter on a slow phone. */
const LIMIT_SECONDS = 180;

interface Rerun {
  outputs: Record<string, string>;
  numbers: Record<string, string | null>;
  tracebacks: string[];
}

interface Comparison {
  /** Absent for a number that stands only in a picture's description. */
  place?: HTMLElement;
  /** Absent where the two agree. */
  difference?: string;
}

/** An example's output as the build printed it: nodes stay the same when a run sets them aside. */
interface PublishedOutput {
  block: HTMLElement;
  nodes: Node[];
}

export function startVerify(data: PageData): void {
  const start = document.querySelector<HTMLButtonElement>("button[data-action=verify]");
  if (!start) return;
  const report = part(".verify-report");
  const statusLine = element("div");
  start.before(...introduction());
  report.before(statusLine);
  const status = new Status(statusLine);
  const published = all("[data-example]").map((block) => {
    const unformatted = data.cells.find(({ id }) => id === block.dataset.example)?.unformatted;
    const output = unformatted ? element("div") : part(".example-output", block);
    if (unformatted) output.innerHTML = unformatted;
    return { block, nodes: [...output.childNodes] };
  });
  const keys = Object.keys(data.numbers).filter((key) => data.numbers[key].kind !== "fact");

  const verify = async () => {
    if (start.getAttribute("aria-disabled") === "true") return;
    start.setAttribute("aria-disabled", "true");
    report.replaceChildren();
    for (const marked of all("[data-differs]")) marked.removeAttribute("data-differs");
    const run = new AbortController();
    const progress = (text: string, done?: number) =>
      status.progress(text, done, () => run.abort());
    const rerunning = t("Re-running this page…");
    progress(rerunning);
    try {
      const rerun = await callAlone<Rerun>(PAGE_CALLS, "rerun_page", { cells: data.cells, keys }, {
        signal: run.signal,
        limitSeconds: LIMIT_SECONDS,
        onProgress: progress,
        onEvent: (done) => progress(rerunning, Number(done) / data.cells.length),
      });
      status.clear();
      const numbers = keys.flatMap((key) => compareNumber(key, data.numbers[key].text, rerun));
      const outputs = published.flatMap((output) => compareOutput(output, rerun));
      report.append(describe(numbers, outputs, rerun.tracebacks));
    } catch (failure) {
      if (run.signal.aborted) status.note(t("Stopped."));
      else status.failure(failure, verify);
    }
    start.setAttribute("aria-disabled", "false");
  };
  start.addEventListener("click", verify);
  start.hidden = false;
}

function introduction(): HTMLElement[] {
  const words = t(
    "Run this page’s code again on your own device, and compare each number and figure with ours.",
  );
  const edits = t("This runs the book’s code, without your edits.");
  const title = t("Don’t take our word for it");
  return [element("p", { class: "panel-title" }, title), element("p", {}, `${words} ${edits}`)];
}

function compareNumber(key: string, textInData: string, rerun: Rerun): Comparison[] {
  const computed = rerun.numbers[key] ?? t("nothing");
  const compare = (shown: string, place?: HTMLElement): Comparison => ({
    place,
    difference: shown === computed
      ? undefined
      : t("{key}: the page says {shown}, this device got {computed}", { key, shown, computed }),
  });
  const places = all(`article [data-number="${CSS.escape(key)}"]`);
  if (places.length === 0) return [compare(textInData)];
  return places.map((place) => compare(place.textContent, place));
}

function compareOutput({ block, nodes }: PublishedOutput, rerun: Rerun): Comparison[] {
  const id = block.dataset.example!;
  const [shown, computed] = [element("template"), element("template")];
  shown.content.append(...nodes.map((node) => node.cloneNode(true)));
  computed.innerHTML = withSiteRoot(rerun.outputs[id]);
  const [before, after] = [substance(shown.content), substance(computed.content)];
  if (before === after) return before ? [{ place: block }] : [];
  return [{ place: block, difference: t("{id}: the output differs", { id }) }];
}

/** The words, and the drawings' shapes. The theme's wrappers and picture addresses are neither. */
function substance(output: DocumentFragment): string {
  for (const picture of all("svg image", output)) picture.removeAttribute("href");
  const drawings = all("svg", output).map((drawing) => drawing.innerHTML);
  return [output.textContent, ...drawings].join(" ").replace(/\s+/g, " ").trim();
}

function describe(numbers: Comparison[], outputs: Comparison[], tracebacks: string[]): Node {
  const differing = [...numbers, ...outputs].filter(({ difference }) => difference);
  const passed = differing.length === 0 && tracebacks.length === 0;
  const verdict = passed
    ? t("Your device got the same results as the book.")
    : t("Your device did not reproduce this page.");
  return element(
    "div",
    {},
    element("p", { class: "feedback", "data-passed": String(passed) }, verdict),
    tally(t("Numbers"), numbers, "data"),
    tally(t("Outputs and figures"), outputs, "data-outputs"),
    ...differing.length ? [element("ul", {}, ...differing.map(pointAt))] : [],
    ...tracebacks.map((text) => element("pre", { class: "error" }, text)),
  );
}

function tally(label: string, comparisons: Comparison[], attribute: string): HTMLElement {
  const mismatched = comparisons.filter(({ difference }) => difference).length;
  const count = (name: string, value: number) =>
    element("strong", { [`${attribute}-${name}`]: value }, String(value));
  const counts = {
    same: count("verified", comparisons.length - mismatched),
    differing: count("mismatched", mismatched),
  };
  const words = t("{same} reproduced, {differing} different").split(/\{(\w+)\}/);
  const parts = words.map((piece, at) => at % 2 ? counts[piece as keyof typeof counts] : piece);
  return element("p", { class: "verify-tally" }, `${label}: `, ...parts);
}

function pointAt({ place, difference = "" }: Comparison): HTMLElement {
  if (!place) return element("li", {}, difference);
  place.setAttribute("data-differs", "");
  const show = button("show-difference", t("Show"), () => {
    if (!place.hasAttribute("tabindex")) place.tabIndex = -1;
    reveal(place);
    // After this click has run its course, which closes any open note.
    setTimeout(() => place.focus());
  });
  return element("li", {}, `${difference} `, show);
}
