/** One lab on the page: it sends its fields to Python and shows what comes back. */

import { PythonFailure } from "../python/failure.ts";
import { watchDownloads } from "../python/loader.ts";
import type { Python } from "../python/python.ts";
import { Status } from "../python/status.ts";
import { t } from "../wording.ts";
import { Address } from "./address.ts";
import { Device, type Download } from "./device.ts";
import { type Changes, type Field, Fields, type FieldState } from "./fields.ts";
import { FilePickers, type Places, UNSORTED } from "./files.ts";
import { Messages } from "./messages.ts";
import { describeModel } from "./model-notes.ts";
import { joinPython } from "./shared-python.ts";
import { View } from "./view.ts";

const MODULE = "detcore.press.live.browser_labs";
const SLOW_SECONDS = 2; // of silence, before the lab says so and offers Stop
const STOP_GRACE_MS = 2000; // for a load to end by itself, before its worker is ended

const WORKING = { text: t("Working…") };

interface Frame {
  values: Changes;
  fields: Record<string, FieldState>;
  view: string | null;
  problem: string;
}

/** What `detcore.press.live.session` emits. */
type LabEvent =
  | { kind: "opened" | "loading" | "loaded" }
  | { kind: "frame" } & Frame
  | { kind: "progress"; text: string; fraction: number | null }
  | { kind: "fault"; text: string };

interface Progress {
  text: string;
  fraction?: number;
}

export class Lab {
  readonly name: string;
  readonly device: Device;
  readonly fields: Fields;
  readonly messages: Messages;
  readonly #address: Address;
  readonly #status: Status;
  readonly #view: View;
  #python?: Python;
  #connection?: symbol;
  #isOpen = false;
  #isLoading = false;
  #isSending = false;
  #isBehind = false;
  #progress?: Progress; // as the lab's load last gave it
  #delay?: Progress; // the shell's own, which lasts until Python next speaks
  #wantedDownload?: string;

  constructor(readonly section: HTMLElement) {
    this.name = section.dataset.lab!;
    this.fields = new Fields(section, () => this.#changed(), () => this.#showState());
    this.messages = new Messages(section);
    this.#address = new Address(this.name, this.fields);
    this.#status = new Status(section.querySelector(".lab-activity")!);
    this.device = new Device(new FilePickers(section, this.fields, this.messages));
    const { frames } = this.device.camera;
    this.#view = new View(section, this.fields, frames, (kind) => this.#askForDownload(kind));
    this.fields.put(this.#address.read());
    prepareForm(section);
    watchDownloads((text, fraction = 1) => {
      if (this.#isLoading) this.#showDelay(fraction < 1 ? { text, fraction } : WORKING);
    });
  }

  /** Starts Python and opens the lab in it, unless that is done. */
  start(): void {
    if (this.#connection) return;
    const connection = this.#connection = Symbol();
    this.#python = joinPython(this.name, this);
    this.section.dataset.state = "loading";
    this.#showState();
    this.#python.call<void, LabEvent>(MODULE, "watch", { lab: this.name }, {
      onProgress: (text, fraction) => this.#status.progress(text, fraction),
      onEvent: (event) => connection === this.#connection && this.#receive(event),
    }).catch((failure) => connection === this.#connection && this.#lose(failure));
  }

  onSilence(seconds: number): void {
    if (seconds === SLOW_SECONDS && (this.#isSending || this.#isLoading) && !this.#progress) {
      this.#showDelay(WORKING);
    }
  }

  #changed(): void {
    this.messages.note = "";
    this.#address.write();
    this.start();
    this.#send();
  }

  /** One set of values is on its way at a time, and the next to go is the newest. */
  async #send(): Promise<void> {
    this.#isBehind = true;
    if (!this.#isOpen || this.#isSending) return this.#showState();
    this.#isSending = true;
    while (this.#isBehind && this.#isOpen) {
      this.#isBehind = false;
      this.#showState();
      const { pickers } = this.device;
      while (pickers.hasUnsorted && this.#isOpen) await pickers.sort((aimed) => this.#sort(aimed));
      if (!this.#isOpen) break;
      const fields = this.fields.values;
      const defaults = await this.#call<Changes>("update", { fields });
      if (defaults && Object.keys(defaults).length) this.#replaceUnfit(defaults);
    }
    this.#isSending = false;
    this.#showState();
  }

  async #sort(aimed?: string): Promise<Places> {
    const payload = { control: UNSORTED, aimed };
    const answer = await this.#call<{ places?: Places; problem?: string }>("sort", payload);
    if (answer?.problem) this.messages.aboutFiles = answer.problem;
    return answer?.places ?? {};
  }

  async #call<Result>(name: string, payload: object): Promise<Result | undefined> {
    const connection = this.#connection;
    try {
      return await this.#python!.call<Result>(MODULE, name, { lab: this.name, ...payload });
    } catch (failure) {
      if (connection === this.#connection) this.#lose(failure as PythonFailure);
    }
  }

  #receive(event: LabEvent): void {
    this.#delay = undefined;
    switch (event.kind) {
      case "opened":
        this.#isOpen = true;
        this.#send();
        break;
      case "loading":
      case "loaded":
        this.#isLoading = event.kind === "loading";
        this.#progress = undefined;
        if (!this.#isLoading) this.section.dataset.state = "live";
        break;
      case "progress":
        this.#progress = { text: event.text, fraction: event.fraction ?? undefined };
        break;
      case "frame":
        this.#paint(event);
        break;
      case "fault":
        return this.#lose(new PythonFailure("raised", event.text));
    }
    this.#showState();
  }

  #paint({ values, fields, view, problem }: Frame): void {
    const hadFocus = this.section.contains(document.activeElement);
    for (const field of this.fields.all) field.show(fields[field.name]);
    if (view !== null) {
      this.#view.show(view, values);
      this.section.dataset.state = "live";
    }
    this.messages.refuse(problem, view !== null);
    // The camera's switch goes back by itself, so the reason must outlast that change.
    if (problem && this.#switchCameraOff()) this.messages.note = problem;
    // Where the focused thing has gone, the keyboard carries on from the view.
    const focused = document.activeElement!;
    if (hadFocus && (!this.section.contains(focused) || focused.closest("[hidden]"))) {
      this.#view.element.focus({ preventScroll: true });
    }
  }

  #showDelay(delay: Progress): void {
    this.#delay = delay;
    this.#showState();
  }

  #showState(): void {
    const isBusy = this.#isLoading || this.#isSending || this.#isBehind;
    this.section.toggleAttribute("data-busy", isBusy && !!this.#connection);
    const isComing = this.#connection && (isBusy || this.section.dataset.state === "loading");
    this.#view.holdToInputs(!!isComing || this.fields.all.some((field) => field.isUnfinished));
    this.device.pickers.show();
    if (!this.#isOpen) return;
    // A download waits for the load to end. A camera's never does.
    if (!isBusy || this.#cameraInUse()) this.#download();
    const progress = isBusy && (this.#delay ?? this.#progress);
    if (progress) this.#status.progress(progress.text, progress.fraction, () => this.#stop());
    else if (this.section.dataset.state === "live") this.#status.clear();
  }

  #replaceUnfit(defaults: Changes): void {
    const names = Object.keys(defaults).join(", ");
    this.messages.note = t(
      "The link had a setting that this lab cannot use ({names}), so the usual one is shown.",
      { names },
    );
    this.fields.put(defaults);
    this.#address.write();
  }

  #cameraInUse(): Field | undefined {
    return this.fields.all.find(({ kind, value }) => kind === "camera" && value === "1");
  }

  /** Whether it was on. */
  #switchCameraOff(): boolean {
    const camera = this.#cameraInUse();
    if (!camera) return false;
    camera.set("0");
    this.#send();
    return true;
  }

  async #stop(): Promise<void> {
    const python = this.#python!;
    this.messages.note = t("Stopped.");
    this.messages.refuse("", true);
    this.#view.element.focus({ preventScroll: true });
    const force = setTimeout(() => python.kill(new PythonFailure("stopped")), STOP_GRACE_MS);
    await this.#call("stop", {});
    clearTimeout(force);
    this.#switchCameraOff();
  }

  #askForDownload(kind: string): void {
    this.#wantedDownload = kind;
    this.start();
    this.#showState();
  }

  async #download(): Promise<void> {
    const kind = this.#wantedDownload;
    if (kind === undefined) return;
    this.#wantedDownload = undefined;
    const file = await this.#call<Download | null>("download", { kind });
    if (file) this.device.save(file);
  }

  #lose(failure: PythonFailure): void {
    const wasBusy = this.#isLoading || this.#isSending;
    this.#connection =
      this.#progress =
      this.#delay =
      this.#wantedDownload =
        undefined;
    this.#isOpen = this.#isLoading = false;
    this.device.camera.close();
    this.messages.refuse("", true);
    // What a button began may be what went wrong, so it is begun again only after a failed download.
    if (wasBusy && failure.kind !== "missing") {
      for (const field of this.fields.all) if (field.isAction) field.set(field.initial);
    }
    if (failure.kind === "stopped") return this.#startAgain(wasBusy);
    this.section.dataset.state = "error";
    this.#showState();
    this.#status.failure(failure, () => this.start());
  }

  /** After a forced Stop. The lab that was stuck goes back to its defaults, which the build ran. */
  #startAgain(wasStuck: boolean): void {
    if (wasStuck) { for (const field of this.fields.all) field.set(field.initial); }
    this.#address.write();
    this.start();
  }
}

function prepareForm(section: HTMLElement): void {
  for (const fields of section.querySelectorAll("fieldset")) fields.disabled = false;
  section.querySelectorAll<HTMLElement>("[data-model]").forEach(describeModel);
  section.querySelector("form")!.addEventListener("submit", (event) => event.preventDefault());
}
