/** The part of a lab that Python draws: patched in place, with its buttons, timers and speech. */

import morphdomModule from "morphdom";
import { withSiteRoot } from "../book.ts";
import { t } from "../wording.ts";
import { drawFrames, makeCanvases } from "./camera-frames.ts";
import { allowDragging } from "./dragging.ts";
import type { Changes, Fields } from "./fields.ts";

// Its types describe a CommonJS module, while the bundle gets the ES one.
const morphdom = morphdomModule as unknown as typeof morphdomModule.default;

// A change is announced once it has settled, so a drag or a camera's stream does not chatter.
const SETTLE_MS = 600;
const LONGEST_ANNOUNCEMENT = 400;
const FADE_AFTER_MS = 300; // so that a view which keeps up with a drag does not flicker

const NO_RESULT = `<p class="lab-note">${t("There is no result for these inputs.")}</p>`;

export class View {
  readonly element: HTMLElement;
  readonly #announcer: Element;
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  #settling?: ReturnType<typeof setTimeout>;
  #announced: string;
  #newest: { html: string; drawnFrom: Changes };
  #isWithdrawn = false;
  #fading?: ReturnType<typeof setTimeout>;

  constructor(
    section: HTMLElement,
    readonly fields: Fields,
    readonly cameraFrames: Map<string, ImageBitmap>,
    onDownload: (kind: string) => void,
  ) {
    this.element = section.querySelector(".lab-view")!;
    const defaults = Object.fromEntries(fields.all.map(({ name, initial }) => [name, initial]));
    this.#newest = { html: this.element.innerHTML, drawnFrom: defaults };
    this.#announcer = section.querySelector(".lab-announcer")!;
    this.#announced = this.#results();
    allowDragging(this.element, fields);
    const press = ({ target }: Event) => {
      const pressed = (target as Element).closest<HTMLElement>("[data-set], [data-download]");
      if (pressed?.dataset.download !== undefined) onDownload(pressed.dataset.download);
      else if (pressed && !("stale" in this.element.dataset)) {
        fields.change(JSON.parse(pressed.dataset.set!));
      }
    };
    this.element.addEventListener("click", press);
    this.element.addEventListener("keydown", (key) => {
      if (!["Enter", " "].includes(key.key)) return;
      if (!(key.target as Element).matches("[data-set]:not(button)")) return;
      key.preventDefault();
      press(key);
    });
  }

  show(html: string, drawnFrom: Changes): void {
    this.#newest = { html, drawnFrom };
    this.#isWithdrawn = false;
    this.#unfade();
    this.#paint(html);
  }

  /**
   * The rule for every lab: what is on show belongs to the inputs on show. A view that was drawn
   * from other inputs fades while a new one `isExpected`, and is taken away once none is.
   */
  holdToInputs(isExpected: boolean): void {
    const { html, drawnFrom } = this.#newest;
    if (this.fields.areAt(drawnFrom)) {
      if (this.#isWithdrawn) this.show(html, drawnFrom);
      this.#unfade();
    } else if (isExpected) {
      if (this.#timers.size) return; // each tick of a clock draws it again, so it would flicker
      this.#fading ??= setTimeout(() => this.element.dataset.stale = "", FADE_AFTER_MS);
    } else {
      if (!this.#isWithdrawn) this.#paint(NO_RESULT);
      this.#isWithdrawn = true;
      this.#unfade();
    }
  }

  #unfade(): void {
    clearTimeout(this.#fading);
    this.#fading = undefined;
    delete this.element.dataset.stale;
  }

  #paint(html: string): void {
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
    drawFrames(this.element, this.cameraFrames);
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
