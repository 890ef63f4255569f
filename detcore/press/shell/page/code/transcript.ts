/** What Python tells of a run as it goes, which is all that is left of a run that is stopped. */

import { withSiteRoot } from "../../book.ts";
import { element } from "../dom.ts";

export type RunEvent = { running: string } | { text: string } | { html: string };

export function nodesOf(html: string): Node[] {
  const holder = element("template");
  holder.innerHTML = withSiteRoot(html);
  return [...holder.content.childNodes];
}

export class Transcript {
  /** The cell that began last. */
  running?: string;
  private html = "";
  private printed = "";

  add(event: RunEvent): void {
    if ("running" in event) this.running = event.running;
    else if ("text" in event) this.printed += event.text;
    else this.html += this.takePrinted() + event.html;
  }

  nodes(): Node[] {
    return nodesOf(this.html += this.takePrinted());
  }

  private takePrinted(): string {
    const text = this.printed.trimEnd();
    this.printed = "";
    return text && element("pre", { class: "printed" }, text).outerHTML;
  }
}
