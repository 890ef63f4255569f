/** What a lab tells its reader in words: why it refuses their input, and any passing note. */

import { TYPED_IN } from "./fields.ts";

export class Messages {
  readonly #element: Element;
  #note = "";
  #aboutFiles = "";
  #refusal = "";
  /** The refusal that the reader is typing an answer to. Half an answer brings one of its own. */
  #beingAnswered = "";

  constructor(section: HTMLElement) {
    this.#element = section.querySelector(".lab-messages")!;
    section.addEventListener("input", ({ target }) => {
      if ((target as Element).matches(TYPED_IN)) this.#beingAnswered ||= this.#refusal;
    }, { capture: true });
    // Not at once: the page would move under the very press that took the focus away.
    for (const type of ["click", "keyup"]) {
      section.addEventListener(type, (event) => {
        const isTyping = document.activeElement?.matches(TYPED_IN);
        if (isTyping && (event as KeyboardEvent).key !== "Enter") return;
        this.#beingAnswered = "";
        this.#show();
      });
    }
  }

  /** It stays until the reader changes something. */
  set note(text: string) {
    this.#note = text;
    this.#show();
  }

  /** Why files were not taken. It stays while the reader looks for the way, until more are given. */
  set aboutFiles(text: string) {
    this.#aboutFiles = text;
    this.#show();
  }

  /** A refusal stays until another takes its place, or until the lab `hasResult` without one. */
  refuse(problem: string, hasResult: boolean): void {
    if (!problem && !hasResult) return;
    this.#refusal = problem;
    if (!problem) this.#beingAnswered = "";
    this.#show();
  }

  #show(): void {
    const tones = new Map([
      [this.#note, "note"],
      [this.#aboutFiles, "refusal"],
      [this.#beingAnswered, "refusal"],
      [this.#refusal, "refusal"],
    ]);
    const lines = [...tones].filter(([text]) => text).map(([text, tone]) => {
      const line = Object.assign(document.createElement("p"), { className: "status-text" });
      line.textContent = text;
      line.dataset.tone = tone;
      return line;
    });
    this.#element.parentElement!.toggleAttribute("data-refusing", !!this.#refusal);
    // Words that stay are left alone, so that they stay selected and are not read out again.
    const isSame = lines.map((line) => line.outerHTML).join("") === this.#element.innerHTML;
    if (!isSame) this.#element.replaceChildren(...lines);
  }
}
