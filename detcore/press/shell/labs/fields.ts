/** A lab's form fields. Their values live here, as text; the inputs only show and change them. */

export type Changes = Record<string, string>;

export interface FieldState {
  hidden: boolean;
  readout: string;
  high: number | null;
  sets: Changes;
}

export class Field {
  readonly name: string;
  readonly kind: string;
  readonly initial: string;
  readonly inAddress: boolean;
  readonly inputs: HTMLInputElement[];
  sets: Changes;
  value: string;

  constructor(readonly element: HTMLElement) {
    this.name = element.dataset.field!;
    this.kind = element.dataset.kind!;
    this.initial = this.value = element.dataset.default!;
    this.inAddress = "inAddress" in element.dataset;
    this.sets = JSON.parse(element.dataset.sets ?? "{}");
    this.inputs = [...element.querySelectorAll<HTMLInputElement>("input, select")];
  }

  /** Whether it stands for something that the reader began, rather than for a setting. */
  get isAction(): boolean {
    return ["button", "files", "camera"].includes(this.kind);
  }

  get limits(): { low: number; high: number; step: number } {
    const { min, max, step } = this.inputs[0];
    return { low: Number(min), high: Number(max), step: Number(step) };
  }

  set(value: string): void {
    this.value = value;
    for (const input of this.inputs) {
      if (input.type === "radio") input.checked = input.value === value;
      else if (input.type === "checkbox") input.checked = value === "1";
      else if (input.type !== "file") input.value = value;
    }
  }

  /** What the reader has put in `input`; nothing while a number is half typed or out of range. */
  read(input: HTMLInputElement): string | undefined {
    if (input.type === "checkbox") return input.checked ? "1" : "0";
    if (input.type === "number" && !(input.value && input.validity.valid)) return undefined;
    // A slider at its end stays at the end, wherever a later view puts that.
    const atEnd = input.type === "range" && input.value === input.max;
    return atEnd ? input.dataset.high : input.value;
  }

  /** Ends an edit that `read` would not take: the nearest fit number, or else the last one. */
  settled(input: HTMLInputElement): string {
    return input.value ? this.nearest(input.valueAsNumber) : this.value;
  }

  nearest(amount: number): string {
    const { low, high, step } = this.limits;
    const stepped = low + Math.round((amount - low) / step) * step;
    return `${Number(Math.min(high, Math.max(low, stepped)).toFixed(6))}`;
  }

  show({ hidden, readout, high, sets }: FieldState): void {
    this.sets = sets;
    this.element.hidden = hidden || this.kind === "hidden";
    if (this.kind !== "slider") return;
    const [input] = this.inputs;
    const max = `${high ?? input.dataset.high}`;
    if (input.max !== max) {
      input.max = max;
      input.value = this.value;
    }
    const words = readout;
    if (input.getAttribute("aria-valuetext") === words) return;
    input.setAttribute("aria-valuetext", words);
    this.element.querySelector(".lab-readout")!.textContent = words;
  }
}

export class Fields {
  readonly all: Field[];

  constructor(section: HTMLElement, readonly onChange: () => void) {
    this.all = [...section.querySelectorAll<HTMLElement>("[data-field]")].map((at) =>
      new Field(at)
    );
    for (const field of this.all) this.#listen(field);
  }

  get values(): Changes {
    return Object.fromEntries(this.all.map(({ name, value }) => [name, value]));
  }

  named(name: string): Field {
    const field = this.all.find((field) => field.name === name);
    if (!field) throw new Error(`The lab has no control named ${name}`);
    return field;
  }

  /** Sets fields without saying so. */
  put(changes: Changes): void {
    for (const [name, value] of Object.entries(changes)) this.named(name).set(value);
  }

  change(changes: Changes): void {
    this.put(changes);
    this.onChange();
  }

  /** Counts one more press of a button, or one more choice of files. */
  press(field: Field): void {
    this.change({ [field.name]: `${Number(field.value) + 1}`, ...field.sets });
  }

  #listen(field: Field): void {
    const { element } = field;
    const take = (value?: string) => {
      if (value === undefined || value === field.value) return;
      field.value = value;
      this.change(field.sets);
    };
    if (field.kind === "files") return;
    element.addEventListener("input", ({ target }) => take(field.read(target as HTMLInputElement)));
    element.addEventListener("change", ({ target }) => {
      const input = target as HTMLInputElement;
      if (field.read(input) === undefined) input.value = field.settled(input);
      take(field.read(input));
    });
    element.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("button");
      if (!button) return;
      if (field.kind === "button") return this.press(field);
      field.inputs[0].stepUp(Number(button.dataset.nudge));
      take(field.read(field.inputs[0]));
    });
  }
}
