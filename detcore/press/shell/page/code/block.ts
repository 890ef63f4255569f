/** One editable block, example or exercise: its editor, its buttons and its output. */

import { callAlone, warmUp } from "../../python/python.ts";
import { Status } from "../../python/status.ts";
import { withSiteRoot } from "../../book.ts";
import { t } from "../../wording.ts";
import { button, element, part } from "../dom.ts";
import type { EditStore } from "../edits/store.ts";
import { Editor } from "./editor.ts";

export const PAGE_CALLS = "detcore.press.live.page_calls";
const LIMIT_SECONDS = 30;

export interface BlockSource {
  page: string;
  name: string;
  label: string;
  original: string;
  /** The function of `page_calls` that runs it, and what that needs besides the code. */
  call: "run_example" | "run_exercise";
  context: object;
}

export class Block {
  private readonly editor: Editor;
  private readonly output: HTMLElement;
  private readonly published: Node[];
  private readonly buttons: Record<"run" | "stop" | "reset", HTMLButtonElement>;
  private readonly note = element("p", { class: "example-note", role: "status" });
  private readonly status: Status;
  private running?: AbortController;
  private beforeReset?: string;

  constructor(
    private readonly root: HTMLElement,
    private readonly source: BlockSource,
    private readonly edits: EditStore,
  ) {
    const action = (name: string) => part<HTMLButtonElement>(`[data-action=${name}]`, root);
    this.buttons = { run: action("run"), stop: action("stop"), reset: action("reset") };
    this.output = part(".example-output", root);
    this.published = [...this.output.childNodes];
    const statusLine = element("div", { class: "example-status" });
    part(".example-actions", root).append(statusLine, this.note);
    this.status = new Status(statusLine);
    this.editor = new Editor(part(".example-code", root), source.original, source.label, {
      onEdit: () => this.keep(),
      onRun: () => this.run(),
    });

    this.editor.field.addEventListener("input", () => warmUp(), { once: true });
    this.buttons.run.addEventListener("click", () => this.run());
    this.buttons.stop.addEventListener("click", () => this.running?.abort());
    this.buttons.reset.addEventListener("click", () => this.reset());
    this.buttons.run.hidden = this.buttons.reset.hidden = false;
    this.root.dataset.run = "idle";
    edits.onChange(() => this.showStoredEdit());
    this.showStoredEdit();
  }

  private keep(): void {
    const { page, name: block, original } = this.source;
    const code = this.editor.code;
    this.beforeReset = undefined;
    if (code === original) this.edits.forget(page, block);
    else this.edits.keep({ page, block, code, original, savedAt: Date.now() });
  }

  private showStoredEdit(): void {
    const edit = this.edits.find(this.source.page, this.source.name);
    const code = edit?.code ?? this.source.original;
    if (code !== this.editor.code) {
      this.editor.code = code;
      if (!edit) this.showPublishedOutput();
    }
    if (this.edits.wasCleared) this.beforeReset = undefined;
    this.root.toggleAttribute("data-edited", edit !== undefined);

    const note = this.describe(edit?.original);
    if (note === this.note.firstChild?.textContent) return;
    this.note.replaceChildren(note);
    if (this.beforeReset !== undefined) {
      this.note.append(button("undo-reset", t("Undo"), () => this.undoReset()));
    }
  }

  private describe(editedFrom?: string): string {
    if (editedFrom === undefined) {
      return this.beforeReset === undefined ? "" : t("Your edit is gone. ");
    }
    if (this.edits.isRefused) {
      return t("This browser will not keep your edit. Download it at the foot of the page.");
    }
    if (editedFrom !== this.source.original) {
      return t("This is your edit of an earlier edition. Reset shows the book’s new code.");
    }
    return t("Edited. Kept on this device.");
  }

  private reset(): void {
    const { page, name, original } = this.source;
    if (this.editor.code !== original) this.beforeReset = this.editor.code;
    this.edits.forget(page, name);
    this.showPublishedOutput();
  }

  private undoReset(): void {
    this.editor.code = this.beforeReset ?? this.editor.code;
    this.keep();
    this.editor.field.focus();
  }

  private showPublishedOutput(): void {
    this.running?.abort();
    this.setRunning(undefined, "idle");
    this.status.clear();
    this.output.replaceChildren(...this.published);
  }

  private async run(): Promise<void> {
    if (this.root.dataset.run === "running") return;
    const run = new AbortController();
    this.setRunning(run, "running");
    this.status.progress(t("Starting Python…"));
    try {
      const result = await callAlone<{ html: string; succeeded: boolean }>(
        PAGE_CALLS,
        this.source.call,
        { ...this.source.context, code: this.editor.code },
        {
          signal: run.signal,
          limitSeconds: LIMIT_SECONDS,
          onProgress: (text, fraction) => this.status.progress(text, fraction),
          onStart: () => this.status.progress(t("Running…")),
        },
      );
      if (this.running !== run) return;
      this.output.setAttribute("aria-live", "polite");
      this.output.innerHTML = withSiteRoot(result.html);
      this.status.note(this.summarise(result.html, result.succeeded));
      this.setRunning(undefined, result.succeeded ? "done" : "failed");
    } catch (failure) {
      if (this.running !== run) return;
      if (run.signal.aborted) this.status.note(t("Stopped."));
      else this.status.failure(failure, () => this.run());
      this.setRunning(undefined, "stopped");
    }
  }

  private summarise(html: string, succeeded: boolean): string {
    if (!html) return t("It ran, and printed nothing.");
    if (succeeded || this.source.call === "run_exercise") {
      return t("Ran on this device.");
    }
    return t("It ended with an error.");
  }

  private setRunning(
    running: AbortController | undefined,
    state: "idle" | "running" | "done" | "failed" | "stopped",
  ): void {
    const { run, stop } = this.buttons;
    if (document.activeElement === stop) run.focus();
    this.running = running;
    this.root.dataset.run = state;
    run.setAttribute("aria-disabled", String(running !== undefined));
    stop.hidden = running === undefined;
  }
}
