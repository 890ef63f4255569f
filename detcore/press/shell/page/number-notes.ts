/** Clicking or focusing a number shows the code or the citation behind it. */

import { t } from "../wording.ts";
import { showCode } from "./code/highlight.ts";
import { all, element, reveal } from "./dom.ts";
import type { Origin, PageCell, PageData, PageNumber } from "./page-data.ts";

const GAP = 8;

export function startNumberNotes({ numbers, cells }: PageData): void {
  const note = element("div", {
    id: "number-note",
    class: "number-note md-typeset",
    role: "dialog",
    "aria-label": t("Where this number comes from"),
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
    note.replaceChildren(...explain(source, cells));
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

function explain(source: PageNumber, cells: PageCell[]): HTMLElement[] {
  const title = (text: string) => element("p", { class: "panel-title" }, text);
  if (source.kind === "fact") {
    const where = source.where ? [` (${source.where})`] : [];
    const link = element("a", { href: source.url, rel: "noreferrer" }, source.url);
    return [
      title(t("From a published source")),
      element("p", { lang: "en" }, source.citation, ...where),
      ...source.url ? [element("p", {}, link)] : [],
    ];
  }
  const code = element("pre", { tabindex: 0 });
  showCode(code, source.code);
  return [
    title(
      source.kind === "setting" ? t("A setting of the book") : t("Computed by this code"),
    ),
    element("p", {}, element("code", {}, source.expression), ` → ${source.text}`),
    code,
    element(
      "p",
      { class: "number-place" },
      `${source.file}:${source.line} `,
      ...linkTo(source, cells),
    ),
  ];
}

/** A link that opens the block which holds these lines, and selects them. A hidden one has none. */
function linkTo({ file, line, last_line }: Origin, cells: PageCell[]): HTMLElement[] {
  const cell = cells.find((one) =>
    one.file === file && one.line <= line && line < one.line + one.code.split("\n").length
  );
  const block = all("[data-example]").find(({ dataset }) => dataset.example === cell?.id);
  const code = block?.querySelector<HTMLElement>(".example-code, .example-listing");
  if (!cell || !code) return [];
  const link = element(
    "a",
    { href: `#${code.id ||= `code-${cells.indexOf(cell)}`}` },
    t("Go to this code"),
  );
  link.addEventListener("click", (click) => {
    click.preventDefault();
    reveal(code);
    const field = code.querySelector("textarea");
    const startOf = (at: number) =>
      cell.code.split("\n", at - cell.line).reduce((sum, text) => sum + text.length + 1, 0);
    if (field?.value === cell.code) {
      field.setSelectionRange(startOf(line), startOf(last_line + 1) - 1);
    }
    field?.focus({ preventScroll: true });
  });
  return [link];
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
