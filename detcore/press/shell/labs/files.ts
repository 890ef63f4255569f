/** Files that a reader picks, drops or pastes. They stay on the device. */

import type { ChosenFile } from "../python/protocol.ts";
import { t } from "../wording.ts";
import type { Changes, Field, Fields } from "./fields.ts";
import type { Messages } from "./messages.ts";
import { copied, filesIn, named, withDistinctNames } from "./reading-files.ts";

/** The name under which Python finds files that have no control yet. */
export const UNSORTED = "_unsorted";

/** For each control, the names of the files that it should get. */
export type Places = Record<string, string[]>;

/** A control holds these files for just as long as its field has this value. */
interface Choice {
  value: string;
  label: string;
  files: Promise<ChosenFile[]>;
}

const NONE = "0";
const NOTHING_READ = t("No file could be read from that. Try the button instead.");

export class FilePickers {
  readonly #pickers: Field[];
  readonly #invitation?: string | null;
  /** Each control's newest choice. One that another control cleared is kept, to be put back. */
  readonly #choices = new Map<string, Choice>();
  readonly #unsorted: { files: Promise<ChosenFile[]>; aimed?: Field }[] = [];
  #choicesMade = 0;

  constructor(readonly section: HTMLElement, readonly fields: Fields, readonly messages: Messages) {
    this.#pickers = fields.all.filter((field) => field.kind === "files");
    this.#invitation = section.querySelector(".lab-chosen")?.textContent;
    for (const field of this.#pickers) {
      field.element.addEventListener("change", ({ target }) => {
        const input = target as HTMLInputElement;
        const files = [...input.files!].map(named);
        input.value = ""; // so that the same file, since edited, can be chosen again
        // One thing chosen by a button goes where the reader said, whatever it looks like.
        this.#receive(files, field, outermost(files).length > 1);
      });
      field.element.querySelector("button")!.onclick = () => this.#clearOrPutBack(field);
    }
    if (this.#pickers.length) this.#acceptDropsAndPastes();
  }

  get hasUnsorted(): boolean {
    return this.#unsorted.length > 0;
  }

  get holding(): string[] {
    return this.#pickers.filter((field) => this.#held(field)).map((field) => field.name);
  }

  /** The answer is never that of a choice which was replaced while it was being copied. */
  async chosen(control: string): Promise<ChosenFile[]> {
    const current = () =>
      control === UNSORTED ? this.#unsorted[0] : this.#held(this.fields.named(control));
    const choice = current();
    const files = await choice?.files ?? [];
    return choice === current() ? files : this.chosen(control);
  }

  /** Gives a control files without saying so. Returns the change to its field. */
  give(control: string, files: ChosenFile[], copies = Promise.resolve(files)): Changes {
    const most = this.fields.named(control).inputs[0].multiple ? files.length : 1;
    const count = files.length.toLocaleString("en");
    const rest = files.length > most ? t(" (the first of {count})", { count }) : "";
    const value = `${++this.#choicesMade}`;
    this.#choices.set(control, {
      value,
      label: labelOf(files.slice(0, most)) + rest,
      files: copies.then((all) => all.slice(0, most)),
    });
    return { [control]: value };
  }

  /** Gives out the oldest unsorted files, once the lab has said where they belong. */
  async sort(placesOf: (aimed?: string) => Promise<Places>): Promise<void> {
    const files = await this.#unsorted[0].files;
    const places = Object.entries(await placesOf(this.#unsorted[0].aimed?.name));
    this.#unsorted.shift();
    const changes = places.map(([control, names]) => {
      const wanted = new Set(names);
      return this.give(control, files.filter(({ name }) => wanted.has(name)));
    });
    const effects = places.map(([control]) => this.fields.named(control).sets);
    if (places.length) this.fields.change(Object.assign({}, ...effects, ...changes));
  }

  /** The names on show follow from the fields' values, as the files that Python gets do. */
  show(): void {
    for (const field of this.#pickers) {
      const [held, newest] = [this.#held(field), this.#choices.get(field.name)];
      const button = field.element.querySelector("button")!;
      field.element.toggleAttribute("data-holding", !!held);
      write(field.element.querySelector(".lab-chosen")!, held?.label ?? this.#invitation!);
      write(button, newest && !held ? t("Put back {name}", { name: newest.label }) : t("Clear"));
      button.hidden = !newest;
    }
  }

  #held(field: Field): Choice | undefined {
    const choice = this.#choices.get(field.name);
    return choice?.value === field.value ? choice : undefined;
  }

  #clearOrPutBack(field: Field): void {
    if (this.#held(field)) {
      this.#choices.delete(field.name);
      this.fields.change({ ...field.sets, [field.name]: NONE });
    } else {
      this.fields.change({ ...field.sets, [field.name]: this.#choices.get(field.name)!.value });
    }
    field.inputs[0].focus();
  }

  #receive(given: ChosenFile[], aimed: Field | undefined, needsSorting: boolean): void {
    if (!given.length) return;
    const files = withDistinctNames(given);
    this.messages.aboutFiles = "";
    if (needsSorting && "sorts" in this.section.dataset) {
      this.#unsorted.push({ files: copied(files), aimed });
      return this.fields.change({});
    }
    const shown = this.#shown();
    const field = aimed ?? shown.find((field) => !this.#held(field)) ?? shown[0];
    const copies = copied(field.inputs[0].multiple ? files : files.slice(0, 1));
    this.fields.change({ ...field.sets, ...this.give(field.name, files, copies) });
  }

  #acceptDropsAndPastes(): void {
    // Anywhere on the page, since a drop that just misses would leave it for the file itself.
    document.addEventListener("dragover", (drag) => {
      if (!drag.dataTransfer?.types.includes("Files")) return;
      drag.preventDefault();
      this.section.toggleAttribute("data-dropping", this.#isFor(drag.target as Element));
    });
    document.addEventListener("dragleave", () => delete this.section.dataset.dropping);
    const receive = async (event: Event, transfer: DataTransfer | null, target: Element | null) => {
      if (!transfer?.types.includes("Files")) return;
      event.preventDefault();
      delete this.section.dataset.dropping;
      if (!this.#isFor(target)) return;
      const aimed = this.#shown().find((field) => field.element.contains(target));
      const files = await filesIn(transfer).catch(() => []);
      if (!files.length) this.messages.aboutFiles = NOTHING_READ;
      this.#receive(files, aimed, true);
    };
    document.addEventListener("drop", (drop) => {
      receive(drop, drop.dataTransfer, drop.target as Element);
    });
    document.addEventListener("paste", (paste) => {
      receive(paste, paste.clipboardData, document.activeElement);
    });
  }

  /** Files go to the lab under them; failing that, to the page's first lab that takes files. */
  #isFor(target: Element | null): boolean {
    const lab = target?.closest?.("[data-lab]") ??
      document.querySelector("[data-kind=files]:not([hidden])")?.closest("[data-lab]");
    return lab === this.section && this.#shown().length > 0;
  }

  #shown(): Field[] {
    return this.#pickers.filter((field) => !field.element.hidden);
  }
}

/** The names of the files and folders that the reader took hold of. */
function outermost(files: ChosenFile[]): string[] {
  return [...new Set(files.map(({ name }) => name.split("/")[0]))];
}

function labelOf(files: ChosenFile[]): string {
  if (files.length === 1) return files[0].name;
  const [first, ...others] = outermost(files);
  const count = t("{count} files", { count: files.length.toLocaleString("en") });
  return `${first}${others.length ? ", …" : ""} (${count})`;
}

/** Only a change, since a screen reader speaks each one. */
function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
