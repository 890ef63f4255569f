/**
 * The service worker: it serves one release, whole. A newer worker installs only when it holds
 * every file, and takes over when the reader agrees or has closed the book.
 */

import "../stand-ins.ts";
import { type Release, SavedCopy } from "./store.ts";

// The pages' code is checked against the DOM's types, which cannot be mixed with a worker's.
interface LifeEvent {
  waitUntil(work: Promise<unknown>): void;
}
interface FetchEvent {
  request: Request;
  respondWith(response: Response | Promise<Response>): void;
}
interface WorkerScope {
  /** Put before this script by `detcore.press.site.offline`. */
  handbookRelease: Release;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
  addEventListener(
    type: "install" | "activate" | "message",
    listener: (event: LifeEvent) => void,
  ): void;
}

const worker = self as unknown as WorkerScope;
const root = new URL(worker.registration.scope);
const release = worker.handbookRelease;
const copy = new SavedCopy(root, release);

async function takeOver(): Promise<void> {
  // A still newer release may be storing its files just now.
  if (!worker.registration.installing) await copy.dropOtherReleases();
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(copy.complete()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(worker.skipWaiting()));

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const isDownload = url.searchParams.has("sha256");
  if (event.request.method !== "GET" || !url.href.startsWith(root.href) || isDownload) return;
  event.respondWith(answer(event.request, url));
});

async function answer(request: Request, url: URL): Promise<Response> {
  // A worker goes on serving the open pages after the reader has removed the copy.
  if (!await copy.exists()) return await fetch(request);
  const path = decodeURIComponent(url.pathname.slice(root.pathname.length));
  if (path === "release.json") {
    return new Response(JSON.stringify(release), {
      headers: { "Content-Type": "application/json" },
    });
  }
  // As static hosts do: a page may go without its ending, and a folder without its slash.
  const isSaved = (name: string) => Object.hasOwn(release.files, name);
  const name = [path, `${path}.html`, path.replace(/(^|\/)$/, "$1index.html")].find(isSaved);
  if (name) return await copy.read(name);
  if (!isSaved(`${path}/index.html`)) return await fetch(request);
  url.pathname += "/";
  return Response.redirect(url.href);
}
