/** Python in a worker: starting it, calling it, and noticing when it dies or stalls. */

import { readPageData } from "../page/page-data.ts";
import { Channel } from "./channel.ts";
import { PythonFailure } from "./failure.ts";
import { gunzip } from "./gunzip.ts";
import { loadPayload, type OnProgress, takePart, unpackedSize, watchDownloads } from "./loader.ts";
import { type LabServices, STARTING_PAYLOADS, type WorkerServices } from "./protocol.ts";
import { book } from "../book.ts";
import { t } from "../wording.ts";

/** Seconds of silence after which a worker counts as stalled. */
const PATIENCE = { starting: 40, working: 90 };

export interface CallOptions<Event = never> {
  /** Aborting it kills the worker. */
  signal?: AbortSignal;
  /** Counted from the moment that Python is up. Passing it kills the worker. */
  limitSeconds?: number;
  onEvent?: (event: Event) => void;
  /** How the start of Python is going. */
  onProgress?: OnProgress;
  onStart?: () => void;
  /** The names of more files that Python needs first. */
  files?: string[];
}

export class Python {
  /** Why this worker is no more. A new `Python` takes its place. */
  failure?: PythonFailure;
  /** Told once a second for how long the worker has not answered. */
  onSilence?: (seconds: number) => void;

  readonly #started: Promise<Channel<WorkerServices>>;
  readonly #ended: Promise<never>;
  readonly #listeners = new Map<number, (event: never) => void>();
  #end!: (failure: PythonFailure) => void;
  #isUp = false;
  #lastCall = 0;
  #silence = 0;

  constructor(labServices?: LabServices) {
    this.#ended = new Promise((_, reject) => this.#end = reject);
    this.#started = Promise.race([this.#start(labServices), this.#ended]);
    this.#started.catch((error) => this.#fail(error));
  }

  /** Calls `module.name(payload, emit)`. The payload, the events and the result are JSON values. */
  async call<Result, Event = never>(
    module: string,
    name: string,
    payload: unknown,
    { signal, limitSeconds, onEvent, onProgress, onStart, files = [] }: CallOptions<Event> = {},
  ): Promise<Result> {
    const call = ++this.#lastCall;
    const stop = () => this.kill(new PythonFailure("stopped"));
    let timer: ReturnType<typeof setTimeout> | undefined;
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    if (onEvent) this.#listeners.set(call, onEvent);
    try {
      const channel = await this.#whenReady(files, onProgress);
      onStart?.();
      if (limitSeconds) {
        timer = setTimeout(() => this.kill(new PythonFailure("time-limit")), limitSeconds * 1000);
      }
      return JSON.parse(await channel.ask("call", call, module, name, JSON.stringify(payload)));
    } catch (error) {
      throw this.failure ?? new PythonFailure("raised", (error as Error).message);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      this.#listeners.delete(call);
    }
  }

  kill(failure: PythonFailure): void {
    this.failure ??= failure;
    this.#end(this.failure);
  }

  #fail(error: unknown): void {
    // Before version 114, Firefox starts a module worker as a classic one, which Pyodide refuses.
    const kind = /CompileError|Classic web workers/.test(`${error}`) ? "too-old" : "died";
    this.kill(error instanceof PythonFailure ? error : new PythonFailure(kind, `${error}`));
  }

  async #whenReady(files: string[], onProgress?: OnProgress): Promise<Channel<WorkerServices>> {
    const ready = this.#started.then(async (channel) => {
      await Promise.all(files.map((name) => channel.ask("loadFiles", name)));
      return channel;
    });
    if (this.#isUp && !files.length || !onProgress) return await ready;
    const starting = t("Starting Python…");
    onProgress(starting);
    const unwatch = watchDownloads((text, fraction = 1) =>
      fraction < 1 ? onProgress(text, fraction) : onProgress(starting)
    );
    return await ready.finally(unwatch);
  }

  async #start(labServices?: LabServices): Promise<Channel<WorkerServices>> {
    if (isTooOld()) throw new PythonFailure("too-old");
    const downloaded = Promise.all(STARTING_PAYLOADS.flatMap(loadPayload));
    downloaded.catch((error) => this.#fail(error));
    const code = await gunzip((index) => this.#part("worker", index)).text();
    // From disk, only a `data:` address can start a module worker.
    const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`;
    const worker = new Worker(address, { type: "module" });
    const channel = new Channel<WorkerServices>(worker, {
      ...labServices,
      unpackedSize,
      part: (payload: string, index: number) => this.#part(payload, index),
      event: (call: number, json: string) => {
        this.#silence = 0;
        this.#listeners.get(call)?.(JSON.parse(json) as never);
      },
      died: (reason: string) => this.#fail(reason),
    });
    worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(event.message ?? "The worker did not start");
    };
    this.#ended.catch((failure) => {
      worker.terminate();
      channel.close(failure);
    });
    // A page that is not translated yet computes in the language that it is written in.
    const environment = { ...book.environment, DETCORE_LANGUAGE: readPageData().language };
    await Promise.all([
      channel.ask("start", environment),
      downloaded.then(() => this.#watchPulse(channel)),
    ]);
    this.#isUp = true;
    return channel;
  }

  #part(payload: string, index: number): ReturnType<typeof takePart> {
    this.#silence = 0;
    return takePart(payload, index).catch((error) => {
      if (error instanceof PythonFailure) this.kill(error);
      throw error;
    });
  }

  /** Ticks are counted, not the clock, so a laptop that slept does not wake to a stall. */
  #watchPulse(channel: Channel<WorkerServices>): void {
    const timer = setInterval(() => {
      this.onSilence?.(this.#silence);
      if (++this.#silence > (this.#isUp ? PATIENCE.working : PATIENCE.starting)) {
        this.kill(new PythonFailure("stalled"));
      }
      if (this.#isUp) channel.ask("ping").then(() => this.#silence = 0, () => {});
    }, 1000);
    this.#ended.catch(() => clearInterval(timer));
  }
}

function isTooOld(): boolean {
  const needed = ["WebAssembly", "Worker", "DecompressionStream", "OffscreenCanvas"];
  return !needed.every((name) => Reflect.get(globalThis, name));
}

let spare: Python | undefined;

/** Starts the worker that the next `callAlone` will use. */
export function warmUp(): void {
  if (!spare || spare.failure) spare = new Python();
}

/** A call in a worker of its own, which ends with it: a reader's code can spoil nothing else. */
export async function callAlone<Result, Event = never>(
  module: string,
  name: string,
  payload: unknown,
  options?: CallOptions<Event>,
): Promise<Result> {
  warmUp();
  const python = spare!;
  spare = undefined;
  // Code cannot wait for a file as it runs, so it is given beforehand those that it names.
  const code = JSON.stringify(payload);
  const files = Object.keys(book.payloads).flatMap((name) => name.match(/^files-(.+)/)?.[1] ?? [])
    .filter((name) => code.includes(name));
  try {
    return await python.call<Result, Event>(module, name, payload, { ...options, files });
  } finally {
    if (python.failure?.kind !== "missing") warmUp();
    python.kill(new PythonFailure("stopped"));
  }
}
