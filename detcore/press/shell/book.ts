/** What the build tells the shell about its book, and where that book lies. */

import type { Manifest } from "./python/protocol.ts";

/** The build writes it at the top of the shell. */
declare const BOOK: {
  /** Keeps this book's edits apart from those of others on the same host or disk. */
  name: string;
  /** Python's environment variables. */
  environment: Record<string, string>;
  payloads: Manifest;
};
export const book = BOOK;

/** The shell is `assets/shell.js`, wherever the site lies. */
export const siteRoot: string =
  new URL("..", (document.currentScript as HTMLScriptElement).src).href;

export function withSiteRoot(html: string): string {
  return html.replace(/(?<=(?:href|src)=")@site\//g, () => siteRoot);
}
