/** The worker's line to its page. */

import { Channel } from "../channel.ts";
import { gunzip } from "../gunzip.ts";
import type { Bytes, PageServices, WorkerServices } from "../protocol.ts";
import { discard } from "./memory.ts";

export const services = {} as WorkerServices;
export const page = new Channel<PageServices>(self, services);

export function payload(name: string, type?: string): Response {
  return gunzip((index) => page.ask("part", name, index), type);
}

export async function payloadBytes(name: string): Promise<Bytes> {
  const chunks = payload(name).body!.getReader();
  const bytes = new Uint8Array(await page.ask("unpackedSize", name));
  for (let filled = 0;;) {
    const { value: chunk } = await chunks.read();
    if (!chunk) return bytes;
    bytes.set(chunk, filled);
    filled += chunk.length;
    discard(chunk);
  }
}

export async function importPayload<Module>(name: string): Promise<Module> {
  return import(URL.createObjectURL(await payload(name, "text/javascript").blob()));
}
