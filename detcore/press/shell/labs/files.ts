/** Files that a reader picks, drops or pastes. They stay on the device, and are read on demand. */

import type { ChosenFile } from "../python/protocol.ts";
import { t } from "../wording.ts";
import type { Field, Fields } from "./fields.ts";

type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle> };

const NOTHING_READ = t("No file could be read from that. Try the button instead.");

export class FilePickers {
  readonly #chosen = new Map<string, ChosenFile[]>();
  readonly #pickers: Field[];

  constructor(readonly section: HTMLElement, readonly fields: Fields) {
    this.#pickers = fields.all.filter((field) => field.kind === "files");
    for (const field of this.#pickers) {
      field.element.addEventListener("change", ({ target }) => {
        const input = target as HTMLInputElement;
        this.#choose(field, [...input.files!].map(named));
        input.value = ""; // so that the same file, since edited, can be chosen again
      });
    }
    if (this.#pickers.length) this.#acceptDropsAndPastes();
  }

  chosen(control: string): ChosenFile[] {
    return this.#chosen.get(control) ?? [];
  }

  #acceptDropsAndPastes(): void {
    const highlight = (target?: Field) => {
      for (const field of this.#pickers) {
        field.element.toggleAttribute("data-dropping", field === target);
      }
    };
    // Anywhere on the page, since a drop that just misses would leave it for the file itself.
    document.addEventListener("dragover", (drag) => {
      if (!drag.dataTransfer?.types.includes("Files")) return;
      drag.preventDefault();
      highlight(this.#pickerFor(drag));
    });
    document.addEventListener("dragleave", () => highlight());
    const receive = async (event: Event, transfer: DataTransfer | null) => {
      if (!transfer?.types.includes("Files")) return;
      event.preventDefault();
      highlight();
      const field = this.#pickerFor(event);
      if (!field) return;
      const files = await filesIn(transfer).catch(() => []);
      if (!files.length) field.element.querySelector(".lab-chosen")!.textContent = NOTHING_READ;
      this.#choose(field, files);
    };
    document.addEventListener("drop", (drop) => receive(drop, drop.dataTransfer));
    document.addEventListener("paste", (paste) => receive(paste, paste.clipboardData));
  }

  /** The picker under the event; failing that, the first that is still empty. */
  #pickerFor(event: Event): Field | undefined {
    const target = event.type === "paste" ? document.activeElement : event.target as Element;
    const lab = target?.closest?.("[data-lab]") ??
      document.querySelector("[data-lab] [data-kind=files]:not([hidden])")?.closest("[data-lab]");
    if (lab !== this.section) return undefined;
    const shown = this.#pickers.filter((field) => !field.element.hidden);
    return shown.find((field) => field.element.contains(target)) ??
      shown.find((field) => !this.#chosen.has(field.name)) ?? shown[0];
  }

  #choose(field: Field, files: ChosenFile[]): void {
    if (!files.length) return;
    const kept = field.inputs[0].multiple ? withDistinctNames(files) : files.slice(0, 1);
    const count = files.length.toLocaleString("en");
    const rest = files.length > 1 ? t(" (the first of {count})", { count }) : "";
    this.#chosen.set(field.name, kept);
    field.element.querySelector(".lab-chosen")!.textContent = kept.length === 1
      ? kept[0].name + rest
      : t("{count} files", { count });
    this.fields.press(field);
  }
}

function named(file: File): ChosenFile {
  return { name: file.webkitRelativePath || file.name, data: file };
}

/** Files dropped from a search can share a name. Each later one goes into a folder of its own. */
function withDistinctNames(files: ChosenFile[]): ChosenFile[] {
  const seen = new Map<string, number>();
  return files.map(({ name, data }) => {
    const copy = (seen.get(name) ?? 0) + 1;
    seen.set(name, copy);
    return { name: copy > 1 ? `(${copy})/${name}` : name, data };
  });
}

/** From disk Chromium can list a folder only through a handle, and other browsers have none. */
async function filesIn(transfer: DataTransfer): Promise<ChosenFile[]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map(async (item: Item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return [named(item.getAsFile()!)];
    if (!item.getAsFileSystemHandle) return filesUnder(entry);
    return filesBehind(await item.getAsFileSystemHandle(), entry.name);
  });
  return (await Promise.all(found)).flat();
}

async function filesBehind(handle: FileSystemHandle, name: string): Promise<ChosenFile[]> {
  if (handle instanceof FileSystemFileHandle) return [{ name, data: await handle.getFile() }];
  const inside = [];
  for await (const one of (handle as FileSystemDirectoryHandle).values()) inside.push(one);
  return (await Promise.all(inside.map((one) => filesBehind(one, `${name}/${one.name}`)))).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isFile) {
    const data = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ name: entry.fullPath.slice(1), data }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const batches: ChosenFile[][] = [];
  while (true) { // a reader gives a hundred entries at a time
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!entries.length) return batches.flat();
    batches.push(...await Promise.all(entries.map(filesUnder)));
  }
}
