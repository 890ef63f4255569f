/** A lab's settings in the page's address, as `?nms.min_score=0.4`, so that a link shares them. */

import type { Changes, Fields } from "./fields.ts";

// Browsers refuse a page that rewrites its address many times a second.
const GAP_MS = 350;

/** An address with a lab's settings, and no other place, leads to the lab that it names last. */
export function goToSharedLab(sections: HTMLElement[]): void {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (location.hash || visit?.type !== "navigate") return; // a reload keeps the reader's place
  const named = [...new URLSearchParams(location.search).keys()].flatMap((key) =>
    sections.filter((section) => key.startsWith(`${section.dataset.lab}.`))
  );
  named.at(-1)?.scrollIntoView();
}

export class Address {
  #resting = false;
  #isBehind = false;

  constructor(readonly lab: string, readonly fields: Fields) {}

  /** As written there. Python judges whether each value is fit. */
  read(): Changes {
    const query = new URLSearchParams(location.search);
    const shared = this.fields.all.filter((field) => field.inAddress);
    return Object.fromEntries(
      shared.flatMap(({ name }) => query.getAll(`${this.lab}.${name}`).map((text) => [name, text])),
    );
  }

  write(): void {
    this.#isBehind = this.#resting;
    if (this.#resting) return;
    const address = new URL(location.href);
    for (const { name, value, initial, inAddress } of this.fields.all) {
      if (inAddress && value !== initial) address.searchParams.set(`${this.lab}.${name}`, value);
      else address.searchParams.delete(`${this.lab}.${name}`);
    }
    if (address.href === location.href) return;
    address.hash = ""; // the reader has left that heading, and a link should lead to the lab
    history.replaceState(history.state, "", address);
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      if (this.#isBehind) this.write();
    }, GAP_MS);
  }
}
