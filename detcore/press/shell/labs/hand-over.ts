/**
 * A reader's files follow them to the same page in another language, through IndexedDB.
 *
 * Format 1: in the database `BOOK-hand-over`, the store `parcels` holds a `Parcel` under a key that
 * the link carries. The next page takes it out at once. One that is never fetched is deleted by the
 * first page of the book that opens after its time.
 */

import { book } from "../book.ts";
import type { ChosenFile } from "../python/protocol.ts";
import { t } from "../wording.ts";
import type { Changes } from "./fields.ts";
import type { Lab } from "./lab.ts";
import { copied } from "./reading-files.ts";

/** With the files go the settings, of which some are too private for the address. */
interface Belongings {
  values: Changes;
  files: Record<string, ChosenFile[]>;
}

interface Parcel {
  format: number;
  labs: Record<string, Belongings>;
}

const FORMAT = 1;
const STORE = "parcels";
const PARAMETER = "files";
const KEPT_MS = 10 * 60_000;

// Never closed, since Firefox can read the files that it gave only while it is open.
let database: Promise<IDBDatabase> | undefined;

export function startHandOver(labs: Lab[]): void {
  receive(labs);
  document.addEventListener("click", async (click) => {
    const link = (click.target as Element).closest<HTMLAnchorElement>("a.language-link");
    const holding = labs.filter((lab) => lab.device.pickers.holding.length);
    if (!link || !holding.length || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    const address = new URL(link.href);
    const key = Date.now();
    address.searchParams.set(PARAMETER, `${key}`);
    const packed = holding.map(async (lab) => [lab.name, await belongingsOf(lab)]);
    const parcel: Parcel = { format: FORMAT, labs: Object.fromEntries(await Promise.all(packed)) };
    await inStore((store) => store.put(parcel, key)); // if it fails, the next page says so
    location.assign(address);
  });
}

async function belongingsOf({ fields, device: { pickers } }: Lab): Promise<Belongings> {
  const settings = fields.all.filter((field) => !field.isAction && field.kind !== "files");
  const files = pickers.holding.map(async (control) => [control, await pickers.chosen(control)]);
  return {
    values: Object.fromEntries(settings.map(({ name, value }) => [name, value])),
    files: Object.fromEntries(await Promise.all(files)),
  };
}

async function receive(labs: Lab[]): Promise<void> {
  const address = new URL(location.href);
  const key = Number(address.searchParams.get(PARAMETER));
  if (key) {
    address.searchParams.delete(PARAMETER);
    history.replaceState(history.state, "", address);
  }
  const parcel = await inStore<Parcel>((store) => {
    store.delete(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
    const fetched = store.get(key);
    store.delete(key);
    return fetched;
  });
  if (!key) return;
  for (const lab of labs) {
    if (parcel?.format === FORMAT) unpack(lab, parcel.labs[lab.name]);
    else if (lab.fields.all.some((field) => field.kind === "files")) {
      lab.messages.note = t(
        "This browser could not bring your files to this page. Choose them again.",
      );
    }
  }
}

/** The two pages may be from different releases, so a control that has gone is passed over. */
function unpack({ fields, device: { pickers } }: Lab, belongings?: Belongings): void {
  if (!belongings) return;
  const { values, files } = belongings;
  const changes = fields.all.map(({ name }) => {
    if (name in files) return pickers.give(name, files[name], copied(files[name]));
    return name in values ? { [name]: values[name] } : {};
  });
  fields.change(Object.assign({}, ...changes));
}

/** The request's result once its transaction is over; nothing where storage is blocked or full. */
function inStore<Result>(
  use: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result | undefined> {
  database ??= new Promise((done, fail) => {
    const opening = indexedDB.open(`${book.name}-hand-over`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => done(opening.result);
    opening.onerror = fail;
  });
  return database.then((opened) =>
    new Promise<Result>((done, fail) => {
      const transaction = opened.transaction(STORE, "readwrite");
      const request = use(transaction.objectStore(STORE));
      transaction.oncomplete = () => done(request.result);
      transaction.onabort = fail;
    })
  ).catch(() => undefined);
}
