/** The panel that lists a reader's edits, downloads them and clears them. */

import { t } from "../../python/wording.ts";
import { exerciseBlockName } from "../code/blocks.ts";
import { all, button, element, part } from "../dom.ts";
import type { PageData } from "../page-data.ts";
import type { Edit, EditStore } from "./store.ts";

export function startEditsPanels(data: PageData, edits: EditStore): void {
  const blocks = [
    ...data.cells.map((cell) => cell.id),
    ...Object.keys(data.exercises).map(exerciseBlockName),
  ];
  const hasLostItsBlock = (edit: Edit) => edit.page === data.page && !blocks.includes(edit.block);
  if (data.page && !document.querySelector("[data-edits]")) {
    // Where the author has not placed one, it appears once this page has an edit.
    const host = part("article").appendChild(element("div", { "data-edits": "", hidden: "" }));
    const reveal = () => host.hidden &&= !edits.all().some((edit) => edit.page === data.page);
    edits.onChange(reveal);
    reveal();
  }
  for (const host of all("[data-edits]")) fillPanel(host, edits, hasLostItsBlock);
}

function fillPanel(host: HTMLElement, edits: EditStore, isLost: (edit: Edit) => boolean): void {
  const summary = element("p", { role: "status", tabindex: -1 });
  const list = element("div", { class: "edits-list" });
  const actions = element(
    "div",
    { class: "panel-actions" },
    button("download-edits", t("Download my edits", "ดาวน์โหลดโค้ดที่แก้"), () => download(edits)),
    button("clear-edits", t("Clear my edits", "ล้างโค้ดที่แก้"), () => {
      if (!confirm(CLEAR_QUESTION)) return;
      edits.clear();
      summary.focus();
    }),
  );
  const title = element("p", { class: "panel-title" }, t("Your edits", "โค้ดที่คุณแก้"));
  host.replaceChildren(title, summary, list, actions);

  const paint = () => {
    const kept = edits.all();
    const text = describe(kept.length, edits.isRefused);
    if (summary.textContent !== text) summary.textContent = text;
    actions.hidden = kept.length === 0;
    list.replaceChildren(...kept.map((edit) => listed(edit, isLost(edit))));
  };
  edits.onChange(paint);
  paint();
}

const CLEAR_QUESTION = t(
  "Remove your edits to every page from this browser? This cannot be undone.",
  "ลบโค้ดที่คุณแก้ไว้ในทุกหน้าออกจากเบราว์เซอร์นี้หรือไม่ ลบแล้วกู้คืนไม่ได้",
);

function describe(count: number, isRefused: boolean): string {
  if (isRefused) {
    return t(
      "This browser’s storage is blocked or full. Download your edits before you leave the page.",
      "พื้นที่เก็บข้อมูลของเบราว์เซอร์นี้ถูกปิดไว้หรือเต็ม โปรดดาวน์โหลดโค้ดก่อนออกจากหน้านี้",
    );
  }
  if (count === 0) {
    return t(
      "None yet. Code that you change is kept in this browser, and is never sent anywhere.",
      "ยังไม่มี โค้ดที่คุณแก้จะเก็บไว้ในเบราว์เซอร์นี้ และไม่ถูกส่งไปที่ใด",
    );
  }
  return t(
    `This browser keeps ${count} edited ${count === 1 ? "block" : "blocks"}. ` +
      "On a shared computer, clear your edits before you go.",
    `เบราว์เซอร์นี้เก็บโค้ดที่แก้ไว้ ${count} ส่วน หากใช้เครื่องร่วมกับผู้อื่น โปรดล้างก่อนเลิกใช้`,
  );
}

const nameOf = (edit: Edit) => `${edit.page} · ${edit.block}`;

function listed(edit: Edit, isLost: boolean): HTMLElement {
  const lost = isLost ? t(" (no longer in the book)", " (ไม่มีในหนังสือฉบับนี้แล้ว)") : "";
  const summary = element("summary", {}, nameOf(edit), lost);
  return element("details", isLost ? { open: "" } : {}, summary, element("pre", {}, edit.code));
}

function download(edits: EditStore): void {
  const script = edits.all().map((edit) => `# %% ${nameOf(edit)}\n${edit.code}\n`).join("\n");
  const href = URL.createObjectURL(new Blob([script], { type: "text/x-python;charset=utf-8" }));
  element("a", { href, download: "handbook-edits.py" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
