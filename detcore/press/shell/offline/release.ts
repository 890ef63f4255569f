/** Keeps a hosted page from outliving its release, whether or not the book is saved. */

import { button, element } from "../page/dom.ts";
import { siteRoot } from "../book.ts";
import { t } from "../wording.ts";
import type { Release } from "./store.ts";

export const pageRelease = document.querySelector<HTMLMetaElement>("meta[name=release]")?.content;

export const isHosted = location.protocol !== "file:";

/** The release whose files this page would be given now: the saved one, or else the server's. */
export async function servedRelease(): Promise<Release> {
  const response = await fetch(new URL("release.json", siteRoot), { cache: "no-cache" });
  if (!response.ok) throw new TypeError(`release.json: ${response.status}`);
  return await response.json();
}

async function isOutdated(): Promise<boolean> {
  if (!isHosted || !pageRelease) return false;
  // With no network nothing newer can arrive either.
  return await servedRelease().then(({ id }) => id !== pageRelease, () => false);
}

/** Whether this page may load more files. If not, the reader is offered the new edition. */
export async function checkRelease(): Promise<boolean> {
  if (!await isOutdated()) return true;
  offerNewEdition(() => location.reload());
  return false;
}

/** This book's own service worker; another site on the same host may have one further up. */
export async function savedRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const found = await navigator.serviceWorker?.getRegistration(siteRoot).catch(() => undefined);
  return found?.scope === String(siteRoot) ? found : undefined;
}

export async function watchRelease(): Promise<void> {
  if (!isHosted) return;
  document.addEventListener("visibilitychange", () => document.hidden || checkRelease());
  navigator.serviceWorker?.addEventListener("controllerchange", async () => {
    if (await isOutdated()) location.reload();
  });
  watchForSavedUpdate();

  // An HTTP cache gave us an old page. A reload asks the server again; it is tried only once.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival?.type === "reload") await checkRelease();
  else if (await isOutdated()) location.reload();
}

async function watchForSavedUpdate(): Promise<void> {
  const registration = await savedRegistration();
  if (!registration) return;
  const offerIfReady = () => {
    const { waiting, active } = registration;
    if (waiting && active) offerNewEdition(() => registration.waiting?.postMessage("take over"));
  };
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerIfReady);
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerIfReady();
}

function offerNewEdition(accept: () => void): void {
  document.querySelector(".new-edition")?.remove();
  const notice = element(
    "div",
    { class: "new-edition md-typeset", role: "alert" },
    t("A new edition is ready. Your edits are kept."),
    button("new-edition", t("Open it"), accept),
    button("later", t("Later"), () => notice.remove()),
  );
  document.body.append(notice);
}
