/** The reader's language and the site's root: what every message and link depends on. */

export const language: "en" | "th" = document.documentElement.lang.startsWith("th") ? "th" : "en";

/** The shell is `assets/shell.js`, wherever the site lies. */
export const siteRoot: string =
  new URL("..", (document.currentScript as HTMLScriptElement).src).href;

export function t(english: string, thai: string): string {
  return language === "th" ? thai : english;
}

/** Picks the page's language from text that `detcore.wording.t` made. */
export function localise(text: string): string {
  return text.replace(/\ufdd0([^\ufdd0-\ufdd2]*)\ufdd1([^\ufdd0-\ufdd2]*)\ufdd2/g, t("$1", "$2"));
}

export function withSiteRoot(html: string): string {
  return html.replace(/(?<=(?:href|src)=")@site\//g, () => siteRoot);
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}
