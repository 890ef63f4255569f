/** Mends for the theme's markup, so that all of a page can be reached by keyboard. */

import { t } from "../wording.ts";
import { all } from "./dom.ts";

const MAY_SCROLL = "pre, code, math, figure, div, table";

export function startKeyboardAccess(): void {
  makeMenuAButton();
  const article = document.querySelector("article");
  // Its size changes with the window, and whenever a fold opens or an output arrives.
  if (article) new ResizeObserver(() => makeScrollersFocusable(article)).observe(article);
}

/** Material opens its menu with a label, which takes no focus. It does answer Enter on one. */
function makeMenuAButton(): void {
  const menu = document.querySelector<HTMLElement>("header label[for=__drawer]");
  const drawer = document.querySelector<HTMLInputElement>("#__drawer");
  if (!menu || !drawer) return;
  menu.tabIndex = 0;
  menu.title = t("Contents");
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !drawer.checked) return;
    drawer.click();
    menu.focus();
  });
}

function makeScrollersFocusable(article: Element): void {
  const scrollers = all(`:is(${MAY_SCROLL}):not([tabindex], .editor)`, article).filter((box) =>
    (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) &&
    /auto|scroll/.test(getComputedStyle(box).overflow)
  );
  for (const scroller of scrollers) scroller.tabIndex = 0;
}
