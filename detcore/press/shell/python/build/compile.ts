/**
 * Usage: compile.ts PYODIDE_FOLDER TOOLS_FOLDER OPTIMISATION_LEVEL SNAPSHOT [ZIP]
 *
 * Byte-compiles a zip in place with pyodide-build's `py-compile`. Bytecode belongs to one version
 * of Python, so the tool runs inside the very Pyodide that will load the result. Importing it takes
 * seconds, so a first call, without a zip, does only that and writes a snapshot for the others.
 */

import { pathToFileURL } from "node:url";
import type { PyodideAPI } from "pyodide";

const [folder, tools, level, snapshot, zip] = Deno.args;
const moduleAt = (name: string) => import(pathToFileURL(`${folder}/${name}`).href);
const memory = zip ? await Deno.readFile(snapshot) : undefined;

const pyodide: PyodideAPI = await (await moduleAt("pyodide.mjs")).loadPyodide({
  indexURL: folder,
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYTHONOPTIMIZE: level },
  _makeSnapshot: !memory,
  _loadSnapshot: memory,
  async createPyodideModule(settings: object) {
    const engine = await (await moduleAt("pyodide.asm.mjs")).default(settings);
    if (memory) engine.growMemory(memory.length);
    return engine;
  },
});
pyodide.mountNodeFS("/tools", tools);

if (zip) {
  pyodide.FS.writeFile("/tmp/sources.zip", await Deno.readFile(zip));
  pyodide.runPython(`py_compile("/tmp/sources.zip")`);
  await Deno.writeFile(zip, pyodide.FS.readFile("/tmp/sources.zip"));
} else {
  pyodide.runPython(`
import glob, sys, zipfile
sys.path[:0] = glob.glob("/tools/*.whl")
from pyodide_build.cli.py_compile import main

def py_compile(path):
    main([path, "--silent", "--compression-level=0"], standalone_mode=False)

with zipfile.ZipFile("/tmp/first.zip", "w") as first:  # one run, for what the tool imports late
    first.writestr("empty.py", "")
py_compile("/tmp/first.zip")
`);
  await Deno.writeFile(snapshot, pyodide.makeMemorySnapshot());
}
