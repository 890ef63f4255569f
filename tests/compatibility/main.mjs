/** Prints, as JSON, what the files that are named ask of a browser beyond what the oldest has. */

import { scriptUses, syntaxFault } from "./scripts.mjs";
import { styleUses } from "./styles.mjs";
import { tooNew } from "./support.mjs";

const named = (suffix) => Deno.args.filter((file) => file.endsWith(suffix));
const read = Deno.readTextFileSync;

const uses = [
  ...scriptUses(named(".ts")),
  ...named(".css").flatMap((file) => styleUses(file, read(file))),
  // The guard speaks to browsers that are too old for the rest.
  ...named(".js").map((file) => (
    { file, line: 1, syntax: syntaxFault(read(file), file.endsWith("guard.js") ? 5 : undefined) }
  )),
];
console.log(JSON.stringify(uses.flatMap(({ file, line, paths = [], syntax }) => {
  const faults = syntax ? [{ feature: "syntax", needs: syntax }] : tooNew([...new Set(paths)]);
  return faults.map((fault) => ({ file, line, ...fault }));
})));
