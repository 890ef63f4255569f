/**
 * The place under a block, and the one rule for it: a result is shown as a block's own only while
 * the code that made it, in this block and in those that it builds on, is the code on the page.
 */

import { t } from "../../wording.ts";
import { button, element } from "../dom.ts";

/** The code of the earlier blocks of a session, then the block's own. */
export type Codes = string[];

export interface Result {
  madeBy: Codes;
  nodes: Node[];
}

export const isSame = (a: Codes, b: Codes) => a.every((code, at) => code === b[at]);

const isPraise = (node: Node) => node instanceof Element && node.matches("[data-passed=true]");

export class Output {
  private readonly published: Result;
  private latest?: Result;
  private shown: Node[];
  private readonly words = element("span");
  private readonly notice = element("p", { class: "output-notice" }, this.words);

  constructor(private readonly host: HTMLElement, original: Codes, onRun?: () => void) {
    this.shown = [...host.childNodes];
    this.published = { madeBy: original, nodes: this.shown };
    if (onRun) this.notice.append(button("run-again", t("Run"), onRun));
  }

  /** Without a result, only the book's own is left. */
  keep(result?: Result): void {
    this.latest = result;
  }

  /** Shows the result that belongs to `codes`, or else the last one, marked as another code's. */
  show(codes: Codes): void {
    const results = this.latest ? [this.latest, this.published] : [this.published];
    const own = results.find(({ madeBy }) => isSame(madeBy, codes));
    const result = own ?? results[0];
    // An error or a hint helps while the code is being mended. An old "Correct" only misleads.
    const nodes = own ? own.nodes : result.nodes.filter((node) => !isPraise(node));
    const isStale = !own && nodes.length > 0;
    if (isStale) this.words.textContent = this.whyStale(result, codes);
    this.host.toggleAttribute("data-stale", isStale);
    this.put(isStale ? [this.notice, ...nodes] : nodes);
  }

  private whyStale(result: Result, codes: Codes): string {
    const isChangedHere = result.madeBy.at(-1) !== codes.at(-1);
    if (result === this.published) {
      return isChangedHere
        ? t("This is the book’s result, without your edit.")
        : t("This is the book’s result, without your edit of an earlier block.");
    }
    return isChangedHere
      ? t("This result is from before your last edit.")
      : t("This result is from before you changed an earlier block.");
  }

  /** Every key that is typed comes here, for every block, and figures are slow to lay out. */
  private put(nodes: Node[]): void {
    if (nodes.length === this.shown.length && nodes.every((n, at) => n === this.shown[at])) return;
    this.host.replaceChildren(...nodes);
    this.shown = nodes;
  }
}
