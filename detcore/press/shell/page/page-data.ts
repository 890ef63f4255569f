/** What the build tells a page about its own code and numbers. */

import { language } from "../wording.ts";

export interface PageCell {
  id: string;
  file: string;
  line: number;
  code: string;
  session: string;
  /** Its output as Python gave it, where the page shows that as Markdown or coloured. */
  unformatted?: string;
}

/** The statements that make a number, and where the first and last of them stand. */
export interface Origin {
  code: string;
  file: string;
  line: number;
  last_line: number;
}

export type PageNumber =
  & { text: string }
  & (
    | { kind: "computed" | "setting"; expression: string } & Origin
    | { kind: "fact"; citation: string; url: string; where?: string }
  );

export interface PageData {
  /** The same in every language. */
  page: string;
  language: string;
  cells: PageCell[];
  numbers: Record<string, PageNumber>;
  exercises: Record<string, { starter: string; check: string }>;
}

export function readPageData(): PageData {
  const json = document.getElementById("page-data")?.textContent;
  return json ? JSON.parse(json) : { page: "", language, cells: [], numbers: {}, exercises: {} };
}
