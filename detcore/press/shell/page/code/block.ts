/** One editable block, example or exercise: its editor, its buttons and its output. */

import { callAlone, warmUp } from "../../python/python.ts";
import { Status } from "../../python/status.ts";
import { t } from "../../wording.ts";
import { all, button, element, part, reveal } from "../dom.ts";
import type { EditStore } from "../edits/store.ts";
import { Editor } from "./editor.ts";
import { type Codes, isSame, Output } from "./output.ts";
import { nodesOf, type RunEvent, Transcript } from "./transcript.ts";

export const PAGE_CALLS = "detcore.press.live.page_calls";
const LIMIT_SECONDS = 30;

export interface BlockSource {
  page: string;
  name: string;
  label: string;
  /** What a run would take, as the book has it and as the reader has left it. */
  originals: Codes;
  codes(): Codes;
  /** The function of `page_calls` that runs it, and what that needs besides the codes. */
  call: "run_example" | "run_exercise";
  context: object;
}

type RunState = "idle" | "running" | "done" | "failed" | "stopped";

export class Block {
  private readonly editor: Editor;
  private readonly original: string;
  private readonly output: Output;
  private readonly buttons: Record<"run" | "stop" | "reset", HTMLButtonElement>;
  private readonly note = element("p", { class: "example-note", role: "status" });
  private readonly status: Status;
  private running?: AbortController;
  private lastRun?: Codes;
  private beforeReset?: string;

  constructor(
    private readonly root: HTMLElement,
    private readonly source: BlockSource,
    private readonly edits: EditStore,
  ) {
    const action = (name: string) => part<HTMLButtonElement>(`[data-action=${name}]`, root);
    this.buttons = { run: action("run"), stop: action("stop"), reset: action("reset") };
    this.original = source.originals.at(-1)!;
    this.output = new Output(part(".example-output", root), source.originals, () => {
      reveal(this.buttons.run); // its fold also holds the progress, and Stop
      this.buttons.run.focus();
      this.run();
    });
    const statusLine = element("div", { class: "example-status" });
    part(".example-actions", root).append(statusLine, this.note);
    this.status = new Status(statusLine);
    this.editor = new Editor(part(".example-code", root), this.original, source.label, {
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
    const { page, name: block } = this.source;
    const [original, code] = [this.original, this.editor.code];
    this.beforeReset = undefined;
    if (code === original) this.edits.forget(page, block);
    else this.edits.keep({ page, block, code, original, savedAt: Date.now() });
  }

  private showStoredEdit(): void {
    const edit = this.edits.find(this.source.page, this.source.name);
    const code = edit?.code ?? this.original;
    if (code !== this.editor.code) {
      this.editor.code = code;
      if (!edit) this.forgetRuns();
    }
    this.showResult();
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
    if (editedFrom !== this.original) {
      return t("This is your edit of an earlier edition. Reset shows the book’s new code.");
    }
    return t("Edited. Kept on this device.");
  }

  private reset(): void {
    if (this.editor.code !== this.original) this.beforeReset = this.editor.code;
    this.forgetRuns();
    this.edits.forget(this.source.page, this.source.name);
  }

  private undoReset(): void {
    this.editor.code = this.beforeReset ?? this.editor.code;
    this.keep();
    this.editor.field.focus();
  }

  private showResult(): void {
    const codes = this.source.codes();
    this.output.show(codes);
    // "Ran on this device" is a verdict too. A run that is under way keeps its Stop button.
    if (this.lastRun && !isSame(this.lastRun, codes)) this.rest();
  }

  private forgetRuns(): void {
    this.running?.abort();
    this.rest();
    this.output.keep(undefined);
  }

  private rest(): void {
    this.lastRun = undefined;
    this.setRunning(undefined, "idle");
    this.status.clear();
  }

  private async run(): Promise<void> {
    if (this.root.dataset.run === "running") return;
    const run = new AbortController();
    const [codes, transcript] = [this.source.codes(), new Transcript()];
    const finish = (state: RunState, nodes?: Node[]) => {
      const blamed = state !== "done" && nodes ? this.linkToEarlier(transcript.running) : [];
      if (nodes) this.output.keep({ madeBy: codes, nodes: [...blamed, ...nodes] });
      this.lastRun = codes;
      this.setRunning(undefined, state);
      this.showResult();
    };
    let hasStarted = false;
    this.lastRun = undefined;
    part(".example-output", this.root).setAttribute("aria-live", "polite");
    this.setRunning(run, "running");
    this.status.progress(t("Starting Python…"));
    try {
      const result = await callAlone<{ html: string; succeeded: boolean }, RunEvent>(
        PAGE_CALLS,
        this.source.call,
        { ...this.source.context, codes },
        {
          signal: run.signal,
          limitSeconds: LIMIT_SECONDS,
          onProgress: (text, fraction) => this.status.progress(text, fraction),
          onStart: () => {
            hasStarted = true;
            this.status.progress(t("Running…"));
          },
          onEvent: (event) => transcript.add(event),
        },
      );
      if (this.running !== run) return;
      this.status.note(this.summarise(result.html, result.succeeded));
      finish(result.succeeded ? "done" : "failed", nodesOf(result.html));
    } catch (failure) {
      if (this.running !== run) return;
      if (run.signal.aborted) this.status.note(t("Stopped."));
      else this.status.failure(failure, () => this.run());
      finish("stopped", hasStarted ? transcript.nodes() : undefined);
    }
  }

  /** Leads to the block in which a run ended, if it never got as far as this one. */
  private linkToEarlier(name?: string): Node[] {
    if (name === undefined || name === this.source.name) return [];
    const block = all("[data-example]").find(({ dataset }) => dataset.example === name);
    const field = block?.querySelector("textarea");
    const said = t("This block did not run, because an earlier one did not finish.");
    const notice = element("p", { class: "output-notice" }, said);
    if (field) {
      notice.append(button("show-earlier", t("Go to this code"), () => {
        reveal(field);
        field.focus({ preventScroll: true });
      }));
    }
    return [notice];
  }

  private summarise(html: string, succeeded: boolean): string {
    if (!html) return t("It ran, and printed nothing.");
    if (succeeded || this.source.call === "run_exercise") {
      return t("Ran on this device.");
    }
    return t("It ended with an error.");
  }

  private setRunning(running: AbortController | undefined, state: RunState): void {
    const { run, stop } = this.buttons;
    if (document.activeElement === stop) run.focus();
    this.running = running;
    this.root.dataset.run = state;
    run.setAttribute("aria-disabled", String(running !== undefined));
    stop.hidden = running === undefined;
  }
}
