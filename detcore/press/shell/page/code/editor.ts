/**
 * A transparent text area over a highlighted copy of its text. Typing, undo, Thai input and screen
 * readers are therefore the browser's own.
 */

import { t } from "../../wording.ts";
import { element } from "../dom.ts";
import { showCode } from "./highlight.ts";

const INDENT = "    ";

export interface EditorEvents {
  onEdit(): void;
  onRun(): void;
}

let editorCount = 0;

export class Editor {
  readonly field: HTMLTextAreaElement;
  private readonly coloured = element("pre", { class: "editor-text", "aria-hidden": "true" });
  private readonly gutter = element("pre", { class: "editor-gutter", "aria-hidden": "true" });
  /** Tab indents only once the reader is writing, so someone tabbing past is never caught. */
  private tabIndents = false;

  constructor(host: HTMLElement, code: string, label: string, events: EditorEvents) {
    const hint = element(
      "p",
      { class: "editor-hint", id: `editor-hint-${++editorCount}` },
      t("Ctrl+Enter runs. Esc, then Tab, leaves."),
    );
    this.field = element("textarea", {
      "aria-label": label,
      "aria-describedby": hint.id,
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      wrap: "off",
      rows: 1,
      cols: 1,
    });
    const layers = element("div", { class: "editor-layers" }, this.coloured, this.field);
    host.replaceChildren(element("div", { class: "editor" }, this.gutter, layers), hint);
    this.code = code;

    this.field.addEventListener("input", () => {
      this.tabIndents = true;
      this.paint();
      events.onEdit();
    });
    this.field.addEventListener("pointerup", () => this.tabIndents = true);
    this.field.addEventListener("blur", () => this.tabIndents = false);
    this.field.addEventListener("keydown", (event) => {
      if (!event.isComposing && this.handleKey(event, events)) event.preventDefault();
    });
  }

  get code(): string {
    return this.field.value;
  }

  set code(code: string) {
    if (code !== this.field.value) this.field.value = code;
    this.paint();
  }

  private paint(): void {
    showCode(this.coloured, `${this.code}\n`);
    this.gutter.textContent = this.code.split("\n").map((_, at) => at + 1).join("\n");
    // Only typing scrolls it, and scrolling lays out the whole page.
    if (this.field === document.activeElement) this.field.scrollTo(0, 0);
  }

  private handleKey(event: KeyboardEvent, events: EditorEvents): boolean {
    const { selectionStart: start, selectionEnd: end } = this.field;
    const lineStart = this.code.slice(0, start).lastIndexOf("\n") + 1;
    const before = this.code.slice(lineStart, start);
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;

    if (event.key === "Escape") this.tabIndents = false;
    if (event.key === "Enter" && hasModifier) events.onRun();
    else if (hasModifier) return false;
    else if (event.key === "Enter") {
      const indent = " ".repeat(before.search(/[^ ]|$/));
      this.replace(start, end, `\n${indent}${/^[^#]*:\s*$/.test(before) ? INDENT : ""}`);
    } else if (event.key === "Backspace" && start === end && /^( {4})+$/.test(before)) {
      this.replace(start - INDENT.length, end, "");
    } else if (event.key === "Tab" && this.tabIndents) {
      if (start === end && !event.shiftKey) this.replace(start, end, INDENT);
      else this.shiftLines(lineStart, event.shiftKey);
    } else return false;
    return true;
  }

  private shiftLines(from: number, outwards: boolean): void {
    const { selectionStart: start, selectionEnd: end } = this.field;
    const lastSelected = Math.max(start, end - 1);
    const to = `${this.code}\n`.indexOf("\n", lastSelected);
    const lines = this.code.slice(from, to);
    const shifted = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (shifted === lines) return;
    this.replace(from, to, shifted);
    const caret = Math.max(from, start + shifted.length - lines.length);
    if (start === end) this.field.setSelectionRange(caret, caret);
    else this.field.setSelectionRange(from, from + shifted.length);
  }

  private replace(from: number, to: number, text: string): void {
    this.field.setSelectionRange(from, to);
    // Deprecated, but still the only edit that joins the browser's undo history.
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
