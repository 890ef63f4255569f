/** The part of a lab that Python draws: patched in place, with its buttons, timers and speech. */

import morphdomModule from "morphdom";
import { withSiteRoot } from "../book.ts";
import { drawFrames, makeCanvases } from "./camera-frames.ts";
import { allowDragging } from "./dragging.ts";
import type { Fields } from "./fields.ts";

// Its types describe a CommonJS module, while the bundle gets the ES one.
const morphdom = morphdomModule as unknown as typeof morphdomModule.default;

// A change is announced once it has settled, so a drag or a camera's stream does not chatter.
const SETTLE_MS = 600;
const LONGEST_ANNOUNCEMENT = 400;

export class View {
  readonly element: HTMLElement;
  readonly #announcer: Element;
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  #settling?: ReturnType<typeof setTimeout>;
  #announced: string;

  constructor(section: HTMLElement, readonly fields: Fields, onDownload: (kind: string) => void) {
    this.element = section.querySelector(".lab-view")!;
    this.#announcer = section.querySelector(".lab-announcer")!;
    this.#announced = this.#results();
    allowDragging(this.element, fields);
    const press = ({ target }: Event) => {
      const pressed = (target as Element).closest<HTMLElement>("[data-set], [data-download]");
      if (pressed?.dataset.set) fields.change(JSON.parse(pressed.dataset.set));
      else if (pressed) onDownload(pressed.dataset.download!);
    };
    this.element.addEventListener("click", press);
    this.element.addEventListener("keydown", (key) => {
      if (!["Enter", " "].includes(key.key)) return;
      if (!(key.target as Element).matches("[data-set]:not(button)")) return;
      key.preventDefault();
      press(key);
    });
  }

  paint(html: string, frames: Map<string, ImageBitmap>): void {
    const next = document.createElement("div");
    next.innerHTML = withSiteRoot(html);
    makeCanvases(next);
    morphdom(this.element, next, {
      childrenOnly: true,
      onBeforeElUpdated(shown, wanted) {
        if (shown instanceof HTMLDetailsElement) wanted.toggleAttribute("open", shown.open);
        return !shown.isEqualNode(wanted);
      },
    });
    drawFrames(this.element, frames);
    this.#keepTimers();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#announce(), SETTLE_MS);
  }

  #keepTimers(): void {
    const elements = this.element.querySelectorAll<HTMLElement>("template[data-after]");
    const wanted = new Map([...elements].map((timer) => [timer.outerHTML, timer.dataset]));
    // A clock must not start while what it times is off the screen.
    if (wanted.size && !this.#timers.size) {
      this.element.closest("form")!.scrollIntoView({ block: "end", behavior: "instant" });
    }
    for (const [key, timer] of this.#timers) {
      if (wanted.has(key)) continue;
      clearTimeout(timer);
      this.#timers.delete(key);
    }
    for (const [key, { after, set }] of wanted) {
      if (this.#timers.has(key)) continue;
      const ring = () => this.fields.change(JSON.parse(set!));
      this.#timers.set(key, setTimeout(ring, Number(after) * 1000));
    }
  }

  #announce(): void {
    const results = this.#results();
    if (results !== this.#announced) this.#announcer.textContent = this.#announced = results;
  }

  #results(): string {
    const marked = [...this.element.querySelectorAll("[data-announce]")];
    const labelled = [...this.element.querySelectorAll("output")].map(withLabel);
    const parts = [...new Set(marked.length ? marked : labelled)];
    const words = (part: Element) => [...part.childNodes].map((node) => node.textContent).join(" ");
    return parts.map(words).join(". ").replace(/\s+/g, " ").slice(0, LONGEST_ANNOUNCEMENT);
  }
}

/** The nearest element that says what this output is. */
function withLabel(output: Element): Element {
  let holder = output;
  while (holder.textContent === output.textContent && !holder.matches(".lab-view")) {
    holder = holder.parentElement!;
  }
  return holder;
}
