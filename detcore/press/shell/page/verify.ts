/** Re-run the page's published code on this device, and compare with what the page displays. */

import { callAlone } from "../python/python.ts";
import { Status } from "../python/status.ts";
import { localise, t, withSiteRoot } from "../python/wording.ts";
import { PAGE_CALLS } from "./code/block.ts";
import { all, button, element, part } from "./dom.ts";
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
  const published = all("[data-example]").map((block) => ({
    block,
    nodes: [...part(".example-output", block).childNodes],
  }));
  const keys = Object.keys(data.numbers).filter((key) => data.numbers[key].kind !== "fact");

  const verify = async () => {
    if (start.ariaDisabled === "true") return;
    start.ariaDisabled = "true";
    report.replaceChildren();
    for (const marked of all("[data-differs]")) marked.removeAttribute("data-differs");
    const run = new AbortController();
    const progress = (text: string, done?: number) =>
      status.progress(text, done, () => run.abort());
    const rerunning = t("Re-running this page…", "กำลังรันหน้านี้อีกครั้ง…");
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
      if (run.signal.aborted) status.note(t("Stopped.", "หยุดแล้ว"));
      else status.failure(failure, verify);
    }
    start.ariaDisabled = "false";
  };
  start.addEventListener("click", verify);
  start.hidden = false;
}

function introduction(): HTMLElement[] {
  const words = t(
    "Run this page’s code again on your own device, and compare each number and figure with ours.",
    "รันโค้ดของหน้านี้อีกครั้งบนเครื่องของคุณเอง แล้วเทียบตัวเลขและรูปทุกชิ้นกับของเรา",
  );
  const title = t("Don’t take our word for it", "ไม่ต้องเชื่อเรา ลองตรวจเอง");
  return [element("p", { class: "panel-title" }, title), element("p", {}, words)];
}

function compareNumber(key: string, textInData: string, rerun: Rerun): Comparison[] {
  const computed = localise(rerun.numbers[key] ?? t("nothing", "ไม่มีค่า"));
  const compare = (shown: string, place?: HTMLElement): Comparison => ({
    place,
    difference: shown === computed ? undefined : t(
      `${key}: the page says ${shown}, this device got ${computed}`,
      `${key}: ในหน้านี้เขียนว่า ${shown} แต่เครื่องนี้คำนวณได้ ${computed}`,
    ),
  });
  const places = all(`article [data-number="${CSS.escape(key)}"]`);
  if (places.length === 0) return [compare(textInData)];
  return places.map((place) => compare(place.textContent, place));
}

function compareOutput({ block, nodes }: PublishedOutput, rerun: Rerun): Comparison[] {
  const id = block.dataset.example!;
  const [shown, computed] = [element("template"), element("template")];
  shown.content.append(...nodes.map((node) => node.cloneNode(true)));
  computed.innerHTML = withSiteRoot(localise(rerun.outputs[id]));
  const [before, after] = [substance(shown.content), substance(computed.content)];
  if (before === after) return before ? [{ place: block }] : [];
  return [{ place: block, difference: t(`${id}: the output differs`, `${id}: ผลลัพธ์ต่างกัน`) }];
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
    ? t("Your device got the same results as the book.", "เครื่องของคุณได้ผลตรงกับหนังสือ")
    : t("Your device did not reproduce this page.", "เครื่องของคุณได้ผลไม่ตรงกับหน้านี้");
  return element(
    "div",
    {},
    element("p", { class: "feedback", "data-passed": String(passed) }, verdict),
    tally(t("Numbers", "ตัวเลข"), numbers, "data"),
    tally(t("Outputs and figures", "ผลลัพธ์และรูป"), outputs, "data-outputs"),
    ...differing.length ? [element("ul", {}, ...differing.map(pointAt))] : [],
    ...tracebacks.map((text) => element("pre", { class: "error" }, text)),
  );
}

function tally(label: string, comparisons: Comparison[], attribute: string): HTMLElement {
  const mismatched = comparisons.filter(({ difference }) => difference).length;
  const count = (name: string, value: number) =>
    element("strong", { [`${attribute}-${name}`]: value }, String(value));
  return element(
    "p",
    { class: "verify-tally" },
    `${label}: ${t("", "ตรงกัน ")}`,
    count("verified", comparisons.length - mismatched),
    t(" reproduced, ", " ต่างกัน "),
    count("mismatched", mismatched),
    t(" different", ""),
  );
}

function pointAt({ place, difference = "" }: Comparison): HTMLElement {
  if (!place) return element("li", {}, difference);
  place.setAttribute("data-differs", "");
  const show = button("show-difference", t("Show", "ไปดู"), () => {
    for (const fold of all<HTMLDetailsElement>("details")) fold.open ||= fold.contains(place);
    if (!place.hasAttribute("tabindex")) place.tabIndex = -1;
    place.scrollIntoView({ block: "center", behavior: "instant" });
    // After this click has run its course, which closes any open note.
    setTimeout(() => place.focus());
  });
  return element("li", {}, `${difference} `, show);
}
