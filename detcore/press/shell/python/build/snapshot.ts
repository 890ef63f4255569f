/**
 * Usage: snapshot.ts PYODIDE_FOLDER LIBRARY_ARCHIVE OUT_FOLDER
 *
 * Starts Python, imports what nearly every page needs, and writes its memory (`memory`) and the
 * files of the modules that this memory already holds (`imported.json`).
 */

import { pathToFileURL } from "node:url";
import { startInterpreter, takeSnapshot } from "../interpreter.ts";

const IMPORTS = `
import asyncio, base64, contextlib, csv, dataclasses, functools, html, importlib, io, json
import linecache, pathlib, random, re, textwrap, tomllib, traceback, typing, zipfile, zlib
import encodings.cp437, encodings.utf_8_sig
import msgspec, msgspec.json, msgspec.toml, numpy, numpy.typing
`;
const IMPORTED_FILES = `
import gc, json, sys
gc.collect()
gc.freeze()  # what is here lives for ever, so no later collection need look at it
json.dumps([getattr(module, "__file__", None) for module in list(sys.modules.values())])
`;

const [folder, library, out] = Deno.args;
const moduleAt = (name: string) => import(pathToFileURL(`${folder}/${name}`).href);

const pyodide = await startInterpreter({
  loadPyodide: (await moduleAt("pyodide.mjs")).loadPyodide,
  glue: moduleAt("pyodide.asm.mjs"),
  indexURL: folder,
  library: Deno.readFile(library),
});
pyodide.runPython(`exec(${JSON.stringify(IMPORTS)}, {})`);
await Deno.writeTextFile(`${out}/imported.json`, pyodide.runPython(IMPORTED_FILES));

// Emscripten's dlopen keeps a copy of each library's file, which is never read again.
const { LDSO, HEAPU8, HEAPU32 } = Reflect.get(pyodide, "_module");
for (const handle of Object.keys(LDSO.loadedLibsByHandle).map(Number).filter(Boolean)) {
  const [start, size] = HEAPU32.subarray(handle / 4 + 7); // `file_data` and `file_data_size`
  HEAPU8.fill(0, start, start + size);
}
await Deno.writeFile(`${out}/memory`, takeSnapshot(pyodide));
