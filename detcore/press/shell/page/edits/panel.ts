/** The panel that lists a reader's edits, downloads them and clears them. */

import { plural, t } from "../../wording.ts";
import { book } from "../../book.ts";
import { blocksOf } from "../code/blocks.ts";
import { all, button, element, part } from "../dom.ts";
import type { PageData } from "../page-data.ts";
import type { Edit, EditStore } from "./store.ts";

export function startEditsPanels(data: PageData, edits: EditStore): void {
  const blocks = blocksOf(data);
  const hasLostItsBlock = (edit: Edit) => edit.page === data.page && !blocks.has(edit.block);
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
    button("download-edits", t("Download my edits"), () => download(edits)),
    button("clear-edits", t("Clear my edits"), () => {
      if (!confirm(CLEAR_QUESTION)) return;
      edits.clear();
      summary.focus();
    }),
  );
  const title = element("p", { class: "panel-title" }, t("Your edits"));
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
);

function describe(count: number, isRefused: boolean): string {
  if (isRefused) {
    return t(
      "This browser’s storage is blocked or full. Download your edits before you leave the page.",
    );
  }
  if (count === 0) {
    return t("None yet. Code that you change is kept in this browser, and is never sent anywhere.");
  }
  return plural(
    "This browser keeps {count} edited block. On a shared computer, clear your edits before you go.",
    "This browser keeps {count} edited blocks. On a shared computer, clear your edits before you go.",
    count,
  );
}

const nameOf = (edit: Edit) => `${edit.page} · ${edit.block}`;

function listed(edit: Edit, isLost: boolean): HTMLElement {
  const lost = isLost ? t(" (no longer in the book)") : "";
  const summary = element("summary", {}, nameOf(edit), lost);
  return element("details", isLost ? { open: "" } : {}, summary, element("pre", {}, edit.code));
}

function download(edits: EditStore): void {
  const script = edits.all().map((edit) => `# %% ${nameOf(edit)}\n${edit.code}\n`).join("\n");
  const href = URL.createObjectURL(new Blob([script], { type: "text/x-python;charset=utf-8" }));
  element("a", { href, download: `${book.name}-edits.py` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
