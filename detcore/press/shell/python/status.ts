/** One line that tells the reader what is happening: progress, a note or a failure. */

import { PythonFailure } from "./failure.ts";
import { t } from "../wording.ts";

type Tone = "progress" | "note" | "failure";

export class Status {
  readonly #line = Object.assign(document.createElement("div"), { className: "status" });
  readonly #bar = document.createElement("progress");
  readonly #text = Object.assign(document.createElement("span"), { className: "status-text" });
  readonly #button = Object.assign(document.createElement("button"), { type: "button" });

  constructor(readonly element: Element) {
    this.#bar.setAttribute("aria-label", t("Progress"));
  }

  /** Without a `fraction` the bar only shows that work goes on. */
  progress(text: string, fraction?: number, onStop?: () => void): void {
    if (fraction === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
    this.#show("progress", text, [this.#bar, this.#text, ...this.#action("stop", onStop)]);
  }

  note(text: string): void {
    this.#show("note", text, [this.#text]);
  }

  failure(error: unknown, onRetry?: () => void): void {
    const failure = error instanceof PythonFailure
      ? error
      : new PythonFailure("raised", `${error}`);
    const isFinal = failure.kind === "too-old" || failure.kind === "outdated";
    const retry = this.#action("retry", isFinal ? undefined : onRetry);
    this.#show("failure", failure.message, [this.#text, ...retry, ...details(failure.detail)]);
  }

  clear(): void {
    this.#line.remove();
  }

  #action(action: "stop" | "retry", onPress?: () => void): Element[] {
    if (!onPress) return [];
    if (this.#button.dataset.action !== action) {
      this.#button.dataset.action = action;
      this.#button.textContent = action === "stop" ? t("Stop") : t("Retry");
    }
    this.#button.onclick = onPress;
    return [this.#button];
  }

  /** Parts that stay are left in place, so that Stop keeps its focus while the bar moves. */
  #show(tone: Tone, text: string, parts: Element[]): void {
    const shown = this.#line.children;
    if (parts.length !== shown.length || parts.some((part, place) => part !== shown[place])) {
      this.#line.replaceChildren(...parts);
    }
    // A screen reader hears that progress began, and not each step of it.
    const continues = tone === "progress" && this.#line.isConnected;
    this.#text.setAttribute("aria-live", continues ? "off" : "polite");
    this.#text.textContent = text;
    this.#line.dataset.tone = tone;
    if (!this.#line.isConnected) this.element.replaceChildren(this.#line);
  }
}

function details(text: string): Element[] {
  if (!text) return [];
  const folded = document.createElement("details");
  folded.append(
    Object.assign(document.createElement("summary"), { textContent: t("Details") }),
    Object.assign(document.createElement("pre"), { textContent: text, tabIndex: 0 }),
  );
  return [folded];
}
