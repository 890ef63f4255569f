/** A link to another language leads to the same place, with the same lab settings. */

import { all } from "./dom.ts";
import { type EditStore, isEdit } from "./edits/store.ts";
import type { PageData } from "./page-data.ts";

// Firefox gives each file on disk a storage of its own, so there the link carries the page's edits.
const CARRIES_EDITS = location.protocol === "file:";
const EDITS_PARAMETER = "edits";

export function startLanguageLinks(data: PageData, edits: EditStore): void {
  for (const link of all<HTMLAnchorElement>("a.language-link")) keepAimed(link, data, edits);
  const menu = document.querySelector<HTMLDetailsElement>("details.language-menu");
  if (!menu) return;
  addEventListener("click", ({ target }) => menu.open &&= menu.contains(target as Node));
  addEventListener("keydown", ({ key }) => menu.open &&= key !== "Escape");
}

function keepAimed(link: HTMLAnchorElement, data: PageData, edits: EditStore): void {
  const aim = () => {
    const query = new URLSearchParams(location.search);
    const carried = CARRIES_EDITS ? edits.all().filter((edit) => edit.page === data.page) : [];
    if (carried.length > 0) query.set(EDITS_PARAMETER, JSON.stringify(carried));
    link.search = query.toString();
    // Without a place of its own, an address with a lab's settings leads to that lab.
    link.hash = currentHeading()?.id ?? (location.search && "top");
  };
  // Before every way of following or copying a link.
  for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, aim);
}

export function receiveEdits(edits: EditStore): void {
  const address = new URL(location.href);
  const carried = address.searchParams.get(EDITS_PARAMETER);
  if (!CARRIES_EDITS || carried === null) return;
  address.searchParams.delete(EDITS_PARAMETER);
  history.replaceState(history.state, "", address);
  try {
    for (const edit of (JSON.parse(carried) as unknown[]).filter(isEdit)) {
      if (edit.savedAt > (edits.find(edit.page, edit.block)?.savedAt ?? 0)) edits.keep(edit);
    }
  } catch {
    // A cut-off address. The edits are still with the page that they were made on.
  }
}

/** The heading near the top of the window, or else the last one scrolled past. */
function currentHeading(): Element | undefined {
  const top = (heading: Element) => heading.getBoundingClientRect().top;
  const headings = all("article :is(h2, h3, h4)[id]").filter((heading) => heading.offsetParent);
  const visible = headings.filter((heading) => top(heading) >= 0 && top(heading) < innerHeight);
  // The last headings of a page cannot scroll to the top, so there the address decides.
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const addressed = visible.find((heading) => `#${heading.id}` === location.hash);
  if (addressed && isAtEnd) return addressed;
  if (scrollY === 0) return undefined;
  return visible.find((heading) => top(heading) < innerHeight / 2) ??
    headings.findLast((heading) => top(heading) < 0);
}
