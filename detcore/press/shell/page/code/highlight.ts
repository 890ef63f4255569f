import highlighter from "highlight.js/lib/core";
import python from "highlight.js/lib/languages/python";

highlighter.registerLanguage("python", python);

/** Past this, colouring on every key would make typing lag. */
const MAX_HIGHLIGHTED_CHARACTERS = 30_000;

export function showCode(target: HTMLElement, code: string): void {
  if (code.length > MAX_HIGHLIGHTED_CHARACTERS) target.textContent = code;
  else target.innerHTML = highlighter.highlight(code, { language: "python" }).value;
}
