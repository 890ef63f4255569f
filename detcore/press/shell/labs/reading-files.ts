/** From what a browser hands over, by a chooser, a drop or a paste, to named copies of the files. */

import type { ChosenFile } from "../python/protocol.ts";

type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle> };

// A folder of pictures can be larger than the device's memory, and few of them are ever opened.
const MOST_BYTES_COPIED = 256e6;
const COPIES_AT_ONCE = 32;

/**
 * A browser can no longer read a file that was saved again, so each is copied at once, the smallest
 * first. One that is past the limit, or unreadable, stays on the disk: Python reports any failure.
 */
export async function copied(files: ChosenFile[]): Promise<ChosenFile[]> {
  const copies = files.map((file) => ({ ...file }));
  let room = MOST_BYTES_COPIED;
  const waiting = [...copies]
    .sort((one, other) => one.data.size - other.data.size)
    .filter(({ data }) => (room -= data.size) >= 0);
  const copyWaiting = async () => {
    for (let file; (file = waiting.pop());) {
      const bytes = await file.data.arrayBuffer().catch(() => undefined);
      if (bytes) file.data = new Blob([bytes]);
    }
  };
  await Promise.all(Array.from({ length: COPIES_AT_ONCE }, copyWaiting));
  return copies;
}

export function named(file: File): ChosenFile {
  return { name: file.webkitRelativePath || file.name, data: file };
}

/** Files dropped from a search can share a name. Each later one goes into a folder of its own. */
export function withDistinctNames(files: ChosenFile[]): ChosenFile[] {
  const seen = new Map<string, number>();
  return files.map(({ name, data }) => {
    const copy = (seen.get(name) ?? 0) + 1;
    seen.set(name, copy);
    return { name: copy > 1 ? `(${copy})/${name}` : name, data };
  });
}

/** From disk Chromium can list a folder only through a handle, and other browsers have none. */
export async function filesIn(transfer: DataTransfer): Promise<ChosenFile[]> {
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
  const inside: FileSystemHandle[] = [];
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
