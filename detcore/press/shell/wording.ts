/** The shell's words in the reader's language, as `detcore.wording` gives Python's. */

/** A plural has its forms, and a digit for each count below 200 that says which form it takes. */
type Entry = string | [forms: string[], formOfCount: string];
declare const WORDS: Record<string, Record<string, Entry>>; // written by the build

type Fields = Record<string, string | number>;

export const language: string = document.getElementById("guard")?.dataset.language ??
  document.documentElement.lang;

const words = new Map(Object.entries(WORDS[language] ?? {}));

export function t(english: string, fields: Fields = {}): string {
  const entry = words.get(english);
  return filled(typeof entry === "string" ? entry : english, fields);
}

export function plural(one: string, several: string, count: number): string {
  const entry = words.get(one);
  const [forms, formOfCount] = Array.isArray(entry) ? entry : [[several, one], "01"];
  const form = formOfCount[count < 100 ? count : 100 + count % 100] ?? 0;
  return filled(forms[Number(form)], { count });
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}

function filled(text: string, fields: Fields): string {
  return text.replace(/\{(\w+)\}/g, (field, name) => `${fields[name] ?? field}`);
}
