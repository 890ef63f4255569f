/** What the build tells a page about its own code and numbers. */

export interface PageCell {
  id: string;
  file: string;
  line: number;
  code: string;
}

export type PageNumber =
  & { text: string }
  & (
    | { kind: "computed" | "setting"; expression: string; code: string; file: string; line: number }
    | { kind: "fact"; citation: string; url: string; where?: string }
  );

export interface PageData {
  /** The same in both languages. */
  page: string;
  cells: PageCell[];
  numbers: Record<string, PageNumber>;
  exercises: Record<string, { starter: string; check: string }>;
}

export function readPageData(): PageData {
  const json = document.getElementById("page-data")?.textContent;
  return json ? JSON.parse(json) : { page: "", cells: [], numbers: {}, exercises: {} };
}
