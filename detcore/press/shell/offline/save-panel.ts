/** "Save for offline": stores every file of the book, then hands them to the service worker. */

import { all, button, element } from "../page/dom.ts";
import { siteRoot } from "../book.ts";
import { megabytes, t } from "../wording.ts";
import { isHosted, pageRelease, savedRegistration, servedRelease } from "./release.ts";
import { SavedCopy, WrongFileError } from "./store.ts";

type State = "off" | "unsaved" | "saving" | "saved" | "failed" | "asking";

const root = new URL(siteRoot);

export function startSavePanels(): void {
  for (const host of all("[data-save-offline]")) new SavePanel(host).start();
}

class SavePanel {
  private readonly message = element("p", { role: "status", tabindex: -1 });
  private readonly actions = element("div", { class: "panel-actions" });

  constructor(private readonly host: HTMLElement) {
    const title = element("p", { class: "panel-title" }, t("Read offline"));
    host.replaceChildren(title, this.message, this.actions);
  }

  async start(): Promise<void> {
    const reason = whyOff();
    if (reason) return this.show("off", reason);
    try {
      const copy = new SavedCopy(root, await servedRelease());
      const missing = await copy.missing();
      if (missing.length === 0 && (await savedRegistration())?.active) this.showSaved(copy);
      else this.showUnsaved(copy.size(), copy.size(missing));
    } catch (error) {
      this.showFailure(error);
    }
  }

  private show(state: State, message: string, ...actions: HTMLElement[]): void {
    const hadFocus = this.actions.contains(document.activeElement);
    this.host.dataset.state = state;
    this.message.textContent = message;
    this.actions.replaceChildren(...actions);
    if (hadFocus) this.message.focus();
  }

  private showUnsaved(size: number, left: number): void {
    const isBegun = left < size;
    const label = isBegun
      ? t("Finish saving ({size} left)", { size: megabytes(left) })
      : t("Save for offline ({size})", { size: megabytes(size) });
    this.show(
      "unsaved",
      t("Keep the whole book in this browser, with all that its code and labs need."),
      button("save-offline", label, () => this.save()),
      ...isBegun ? [this.removeButton()] : [],
    );
  }

  private showSaved(copy: SavedCopy): void {
    const size = megabytes(copy.size());
    const address = decodeURI(root.href);
    const message = t("Saved ({size}). With no network, open {address}", { size, address });
    this.show("saved", message, this.removeButton());
  }

  private showFailure(error: unknown): void {
    const retry = button("save-offline", t("Try again"), () => this.save());
    this.show("failed", explain(error), retry, this.removeButton());
  }

  private removeButton(): HTMLElement {
    return button("remove-offline", t("Remove the saved copy"), () => this.askToRemove());
  }

  /** "Keep it" comes first, where the second half of a double tap lands. */
  private askToRemove(): void {
    const state = this.host.dataset.state as State;
    const [message, actions] = [this.message.textContent!, all(":scope > *", this.actions)];
    this.show(
      "asking",
      t("Remove the saved copy? You will need a network to open the book, or to save it again."),
      button("keep-offline", t("Keep it"), () => this.show(state, message, ...actions)),
      button("confirm-remove", t("Yes, remove it"), () => this.remove()),
    );
  }

  private async remove(): Promise<void> {
    await (await savedRegistration())?.unregister();
    await SavedCopy.remove(root);
    const again = button("save-offline", t("Save it again"), () => this.save());
    this.show("unsaved", t("The saved copy is removed."), again);
  }

  private async save(): Promise<void> {
    const stop = new AbortController();
    const bar = element("progress", { "aria-label": t("Saved so far") });
    const amount = element("span");
    const stopButton = button("stop-saving", t("Stop"), () => stop.abort());
    this.show("saving", t("Saving…"), bar, amount, stopButton);
    try {
      const copy = new SavedCopy(root, await servedRelease());
      const size = bar.max = copy.size();
      await copy.complete((bytes) => {
        bar.value = bytes;
        amount.textContent = `${megabytes(bytes)} / ${megabytes(size)}`;
      }, stop.signal);
      await installWorker();
      await learnShortAddress();
      this.showSaved(copy);
      // Asks the browser not to drop the copy when space runs low. It may say no.
      navigator.storage.persist();
    } catch (error) {
      if (stop.signal.aborted) await this.start();
      else this.showFailure(error);
    }
  }
}

async function installWorker(): Promise<void> {
  const script = new URL("sw.js", root);
  const registration = await navigator.serviceWorker.register(script, { updateViaCache: "none" });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new WrongFileError("sw.js");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
}

/**
 * No worker may answer for `/book`, which lies outside `/book/`. But the host redirects the one to
 * the other, and a browser that has once seen that follows it with no network.
 */
async function learnShortAddress(): Promise<void> {
  await fetch(root.href.slice(0, -1), { cache: "reload" }).catch(() => {});
}

function whyOff(): string | undefined {
  if (!isHosted) {
    return t(
      "There is nothing to save: you opened the book from a folder, so it already works offline.",
    );
  }
  if (!pageRelease) return t("A preview cannot be saved. The built book can.");
  if (!isSecureContext) {
    return t(
      "Saving is off: browsers allow it only over HTTPS, and this address is plain HTTP. " +
        "The book works for as long as you can reach this address.",
    );
  }
  if (!("serviceWorker" in navigator)) return STORAGE_REFUSED;
}

const STORAGE_REFUSED = t(
  "Saving is off: this browser does not let sites store files. A private window may be the cause.",
);

function explain(error: unknown): string {
  if (error instanceof WrongFileError) {
    return t(
      "Not saved: the server’s {file} is missing or from another edition. " +
        "The book may be being updated; try again in a few minutes.",
      { file: error.message },
    );
  }
  const name = error instanceof Error ? error.name : "";
  if (name === "SecurityError") return STORAGE_REFUSED;
  if (name === "QuotaExceededError") {
    return t("Not saved: this device has too little space. Free some, then try again.");
  }
  return t(
    "Not saved: the connection broke. What has arrived is kept, so trying again carries on.",
  );
}
