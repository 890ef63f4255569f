/**
 * The one loader. A page opened from disk may not fetch, but it may run scripts, so each binary
 * arrives as classic scripts that call `handbookPart(file, base64)`. From a server the same files
 * are read as text, because the browser keeps every script that it has run, twice over.
 */

import { PythonFailure } from "./failure.ts";
import { noteGarbage } from "./garbage.ts";
import { type Bytes, STARTING_PAYLOADS } from "./protocol.ts";
import { book, siteRoot } from "../book.ts";
import { checkRelease } from "../offline/release.ts";
import { megabytes, t } from "../wording.ts";

const PAYLOADS = book.payloads;

const AT_ONCE = 4;
const PATIENCE_MS = 60_000; // for one part: about 50 kB a second, shared between four

export type OnProgress = (text: string, fraction?: number) => void;

const parts = new Map<string, Promise<Bytes>>();
const arrived = new Map<string, string>();
const lanes: Promise<unknown>[] = Array(AT_ONCE).fill(Promise.resolve());
const watchers = new Set<OnProgress>();
const batch = { done: 0, total: 0, open: 0 };

Object.assign(globalThis, {
  handbookPart: (file: string, text: string) => arrived.set(file, text),
});

export function loadScript(path: string): Promise<void> {
  const script = Object.assign(document.createElement("script"), { src: siteRoot + path });
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const giveUp = () => reject(new PythonFailure("missing", path));
  const timer = setTimeout(giveUp, PATIENCE_MS);
  script.onload = () => resolve();
  script.onerror = giveUp;
  document.head.append(script);
  return promise.finally(() => {
    clearTimeout(timer);
    script.remove();
  });
}

export function sizeOf(...payloads: string[]): number {
  return payloads.reduce((sum, name) => sum + (PAYLOADS[name]?.bytes ?? 0), 0);
}

export function unpackedSize(payload: string): number {
  return PAYLOADS[payload].unpackedBytes;
}

/** Reports on downloads until the returned function is called. */
export function watchDownloads(watcher: OnProgress): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** Begins to load whatever of a payload is not here yet, and gives its gzipped parts. */
export function loadPayload(name: string): Promise<Bytes>[] {
  const payload = PAYLOADS[name];
  if (!payload) throw new Error(`This site holds no ${name}`);
  return payload.parts.map((file) => {
    if (!parts.has(file)) parts.set(file, queuePart(file, payload.bytes / payload.parts.length));
    return parts.get(file)!;
  });
}

/** One part, or null past the last. Only what a new worker starts from stays in memory after. */
export async function takePart(name: string, index: number): Promise<Bytes | null> {
  const part = loadPayload(name)[index];
  if (part) return await part;
  if (!(STARTING_PAYLOADS as readonly string[]).includes(name)) {
    for (const file of PAYLOADS[name].parts) parts.delete(file);
  }
  return null;
}

function queuePart(file: string, bytes: number): Promise<Bytes> {
  if (batch.open++ === 0) batch.done = batch.total = 0;
  batch.total += bytes;
  // A part waits for the one before it in its lane, and shares its failure: one wait, not many.
  const part = lanes.shift()!.then(() => loadPart(file));
  lanes.push(part);
  part.then(() => true, () => false).then((hasArrived) => {
    batch.open--;
    if (lanes.includes(part)) lanes[lanes.indexOf(part)] = Promise.resolve();
    if (hasArrived) report(bytes);
    else parts.delete(file);
  });
  return part;
}

async function loadPart(file: string): Promise<Bytes> {
  const text = await (location.protocol === "file:" ? runPart(file) : fetchPart(file));
  if (text === undefined) {
    throw new PythonFailure(await checkRelease() ? "missing" : "outdated", file);
  }
  noteGarbage(2 * text.length);
  return Uint8Array.fromBase64(text);
}

async function runPart(file: string): Promise<string | undefined> {
  await loadScript(file);
  const text = arrived.get(file);
  arrived.delete(file);
  return text;
}

async function fetchPart(file: string): Promise<string | undefined> {
  const script = await fetch(siteRoot + file, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.text()).catch(() => "");
  const [start, end] = [`handbookPart("${file}","`, '")'];
  const isWhole = script.startsWith(start) && script.endsWith(end);
  return isWhole ? script.slice(start.length, -end.length) : undefined;
}

function report(bytes: number): void {
  batch.done += bytes;
  const [done, total] = [batch.done, batch.total].map(megabytes);
  const text = t("Loading: {done} of {total}", { done, total });
  for (const watcher of watchers) watcher(text, batch.open ? batch.done / batch.total : 1);
}
