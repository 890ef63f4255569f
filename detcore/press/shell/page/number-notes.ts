/** Clicking or focusing a number shows the code or the citation behind it. */

import { t } from "../python/wording.ts";
import { showCode } from "./code/highlight.ts";
import { all, element } from "./dom.ts";
import type { PageData, PageNumber } from "./page-data.ts";

const GAP = 8;

export function startNumberNotes({ numbers }: PageData): void {
  const note = element("div", {
    id: "number-note",
    class: "number-note md-typeset",
    role: "dialog",
    "aria-label": t("Where this number comes from", "ที่มาของตัวเลขนี้"),
    tabindex: -1,
    hidden: "",
  });
  document.body.append(note);
  let current: HTMLElement | undefined;

  const close = () => {
    current?.removeAttribute("aria-describedby");
    current = undefined;
    note.hidden = true;
  };
  const follow = ({ target }: Event) => {
    if (!(target instanceof Element) || note.contains(target)) return;
    const number = target.closest<HTMLElement>("article [data-number]");
    if (number === current) return;
    close();
    const source = number && numbers[number.dataset.number!];
    if (!source) return;
    current = number;
    note.replaceChildren(...explain(source));
    note.hidden = false;
    number.setAttribute("aria-describedby", note.id);
    place(note, number);
  };
  document.addEventListener("focusin", follow);
  document.addEventListener("click", follow);
  addEventListener("resize", () => current && place(note, current));

  document.addEventListener("keydown", (event) => {
    if (!current) return;
    const lastStop = all("a, [tabindex]", note).at(-1) ?? note;
    const leavesNote = event.key === "Tab" && event.target === (event.shiftKey ? note : lastStop);
    // The note stands at the end of the document; Tab must go on from the number.
    if (leavesNote || event.key === "Escape") current.focus();
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target === current && !current.matches("a")) {
      note.focus();
    }
  });
}

function explain(source: PageNumber): HTMLElement[] {
  const title = (text: string) => element("p", { class: "panel-title" }, text);
  if (source.kind === "fact") {
    const where = source.where ? [` (${source.where})`] : [];
    const link = element("a", { href: source.url, rel: "noreferrer" }, source.url);
    return [
      title(t("From a published source", "จากแหล่งข้อมูลที่เผยแพร่แล้ว")),
      element("p", { lang: "en" }, source.citation, ...where),
      ...source.url ? [element("p", {}, link)] : [],
    ];
  }
  const code = element("pre", { tabindex: 0 });
  showCode(code, source.code);
  return [
    title(
      source.kind === "setting"
        ? t("A setting of the book", "ค่าที่หนังสือกำหนดไว้")
        : t("Computed by this code", "คำนวณด้วยโค้ดนี้"),
    ),
    element("p", {}, element("code", {}, source.expression), ` → ${source.text}`),
    code,
    element("p", { class: "number-place" }, `${source.file}:${source.line}`),
  ];
}

/** Under the number, or over it where only that fits; always inside the window's width. */
function place(note: HTMLElement, number: Element): void {
  const box = number.getBoundingClientRect();
  const widest = document.documentElement.clientWidth - note.offsetWidth - GAP;
  const above = box.top - GAP - note.offsetHeight;
  const headerEnd = document.querySelector("header")?.getBoundingClientRect().bottom ?? 0;
  const goesAbove = box.bottom + GAP + note.offsetHeight > innerHeight && above > headerEnd;
  const origin = note.offsetParent!.getBoundingClientRect();
  note.style.left = `${Math.max(GAP, Math.min(box.left - 2 * GAP, widest)) - origin.left}px`;
  note.style.top = `${(goesAbove ? above : box.bottom + GAP) - origin.top}px`;
}
