/**
 * A reader's edits, in the browser's local storage.
 *
 * Format 1: one entry a block, so that two tabs never overwrite each other's work. The key is
 * `BOOK-edit:1:PAGE:BLOCK` and the value an `Edit` as JSON. Every release must go on reading
 * it; tests/browser/fixtures/edits-format-1.json holds it to that.
 */

import { book } from "../../book.ts";

export interface Edit {
  page: string;
  block: string;
  code: string;
  /** The book's code at the time, to tell when a later edition has changed it. */
  original: string;
  savedAt: number;
}

const ANY_FORMAT = `${book.name}-edit:`;
const keyOf = (page: string, block: string) => `${ANY_FORMAT}1:${page}:${block}`;

export function isEdit(value: unknown): value is Edit {
  const edit = Object(value);
  const texts = [edit.page, edit.block, edit.code, edit.original];
  return texts.every((text) => typeof text === "string") && typeof edit.savedAt === "number";
}

/** An entry that is damaged, or from a later format, is still listed and downloaded as it is. */
function readEntry(key: string, text: string): Edit {
  const value = attempt(() => JSON.parse(text));
  if (isEdit(value) && key === keyOf(value.page, value.block)) return value;
  return { page: "?", block: key, code: text, original: "", savedAt: 0 };
}

/** Browsers throw on any use of storage that is blocked or full. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class EditStore {
  /** The latest change was the removal of every edit. */
  wasCleared = false;
  /** What storage refused. It lasts as long as this page. */
  private readonly refused = new Map<string, Edit>();
  private readonly listeners: (() => void)[] = [];

  constructor() {
    addEventListener("storage", () => this.announce());
    addEventListener("pageshow", (event) => event.persisted && this.announce());
    addEventListener("beforeunload", (event) => this.isRefused && event.preventDefault());
  }

  get isRefused(): boolean {
    return this.refused.size > 0;
  }

  /** The listener hears of changes made here and in other tabs. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  find(page: string, block: string): Edit | undefined {
    const edit = this.read(keyOf(page, block));
    return edit?.page === page ? edit : undefined;
  }

  all(): Edit[] {
    return this.keys().flatMap((key) => this.read(key) ?? []);
  }

  keep(edit: Edit): void {
    const key = keyOf(edit.page, edit.block);
    this.refused.set(key, edit);
    attempt(() => {
      localStorage.setItem(key, JSON.stringify(edit));
      this.refused.delete(key);
    });
    this.announce();
  }

  forget(page: string, block: string): void {
    this.remove(keyOf(page, block));
    this.announce();
  }

  clear(): void {
    this.keys().forEach((key) => this.remove(key));
    this.announce(true);
  }

  private keys(): string[] {
    const stored = attempt(() => Object.keys(localStorage)) ?? [];
    const keys = [...stored.filter((key) => key.startsWith(ANY_FORMAT)), ...this.refused.keys()];
    return [...new Set(keys)].sort();
  }

  private read(key: string): Edit | undefined {
    const text = attempt(() => localStorage.getItem(key));
    return this.refused.get(key) ?? (text ? readEntry(key, text) : undefined);
  }

  private remove(key: string): void {
    this.refused.delete(key);
    attempt(() => localStorage.removeItem(key));
  }

  private announce(wasCleared = false): void {
    this.wasCleared = wasCleared;
    this.listeners.forEach((listener) => listener());
  }
}
