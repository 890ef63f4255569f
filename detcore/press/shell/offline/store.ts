/**
 * The saved copy of the book, shared by the page (which saves) and the service worker (which serves).
 *
 * Files are kept under their hashes. So an interrupted save resumes, a new release fetches only
 * what changed, and a file of one release can never be served for another.
 */

/** `release.json`, written by `detcore.press.site.offline`. */
export interface Release {
  id: string;
  files: Record<string, { size: number; sha256: string }>;
}

/** The server answered, but not with the file that the release lists. */
export class WrongFileError extends Error {}

const PARALLEL_DOWNLOADS = 4;

const cacheName = (root: URL) => `handbook ${root.pathname}`;
const fileUrl = (root: URL, name: string) =>
  new URL(name.split("/").map(encodeURIComponent).join("/"), root);

export class SavedCopy {
  constructor(private readonly root: URL, readonly release: Release) {}

  static async remove(root: URL): Promise<void> {
    await caches.delete(cacheName(root));
  }

  exists(): Promise<boolean> {
    return caches.has(cacheName(this.root));
  }

  size(names = Object.keys(this.release.files)): number {
    return names.reduce((sum, name) => sum + this.release.files[name].size, 0);
  }

  async missing(): Promise<string[]> {
    const names = Object.keys(this.release.files);
    if (!await this.exists()) return names;
    const kept = new Set((await (await this.open()).keys()).map((request) => request.url));
    return names.filter((name) => !kept.has(this.key(name)));
  }

  /** Download what is missing. `onProgress` gets the bytes held so far. */
  async complete(onProgress?: (bytes: number) => void, stop?: AbortSignal): Promise<void> {
    const queue = await this.missing();
    let held = this.size() - this.size(queue);
    const count = (bytes: number) => onProgress?.(held += bytes);
    const failed = new AbortController();
    const signal = AbortSignal.any(stop ? [stop, failed.signal] : [failed.signal]);
    const work = async () => {
      for (let name; (name = queue.shift());) await this.download(name, count, signal);
    };
    count(0);
    await Promise.all(
      Array.from({ length: PARALLEL_DOWNLOADS }, () => work().catch((why) => failed.abort(why))),
    );
    signal.throwIfAborted();
  }

  /** The saved file, fetched again if the browser has dropped it. */
  async read(name: string): Promise<Response> {
    return await (await this.open()).match(this.key(name)) ?? await this.download(name);
  }

  async dropOtherReleases(): Promise<void> {
    const wanted = new Set(Object.keys(this.release.files).map((name) => this.key(name)));
    const cache = await this.open();
    const unwanted = (await cache.keys()).filter((request) => !wanted.has(request.url));
    await Promise.all(unwanted.map((request) => cache.delete(request)));
  }

  private open(): Promise<Cache> {
    return caches.open(cacheName(this.root));
  }

  private key(name: string): string {
    return `${fileUrl(this.root, name)}?sha256=${this.release.files[name].sha256}`;
  }

  private async download(
    name: string,
    onBytes?: (bytes: number) => void,
    signal?: AbortSignal,
  ): Promise<Response> {
    const response = await fetch(this.key(name), { cache: "no-store", signal });
    if (!response.ok || !response.body) throw new WrongFileError(name);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        onBytes?.(chunk.length);
        output.enqueue(chunk);
      },
    });
    const content = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
    if (await sha256(content) !== this.release.files[name].sha256) throw new WrongFileError(name);
    const checked = new Response(content, {
      headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
    });
    await (await this.open()).put(this.key(name), checked.clone());
    return checked;
  }
}

async function sha256(content: ArrayBuffer): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
