/**
 * Starts Pyodide in the one way that both makes the memory snapshot (under Deno) and restores it.
 *
 * A snapshot holds memory only, while loading a compiled module also fills the function table. So
 * the modules that the snapshot has imported are loaded before Python starts, both times, where
 * they get the same addresses and slots. Whatever can move those addresses is fixed here.
 */

import type { loadPyodide, PyodideAPI } from "pyodide";

const COMPILED_MODULES = [
  "numpy/_core/_multiarray_umath",
  "numpy/linalg/_umath_linalg",
  "msgspec/_core",
].map((name) => `/lib/python3.14/site-packages/${name}.cpython-314-wasm32-emscripten.so`);

const ENGINE_DATA_WORDS = 1 << 20; // the engine's own data lies in the first 4 MiB of memory
const TABLE_STEP = 256;

type FileSystem = PyodideAPI["FS"];

/** The parts of Emscripten's module that are used here. */
interface Engine {
  FS: FileSystem;
  HEAPU32: Uint32Array;
  wasmTable: WebAssembly.Table;
  loadDynamicLibrary(path: string, flags: object, scope: object): void;
  growMemory(bytes: number): void;
}

export interface Ingredients {
  loadPyodide: typeof loadPyodide;
  glue: Promise<{ default(settings: object): Promise<never> }>;
  /** Where Pyodide asks for its WebAssembly and its zipped standard library. */
  indexURL: string;
  library: Promise<Uint8Array>;
  /** From `takeSnapshot`. Without one, Python starts afresh. */
  snapshot?: Promise<Uint8Array>;
}

let engineData: Uint32Array;

export function startInterpreter(ingredients: Ingredients): Promise<PyodideAPI> {
  const { glue, indexURL, library, snapshot } = ingredients;
  return ingredients.loadPyodide({
    indexURL,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} } as never,
    env: {
      LANG: "C.UTF-8",
      PYTHONDONTWRITEBYTECODE: "1",
      PYTHONHASHSEED: "0",
      PYTHONPATH: "/lib/python3.14",
      PYTHONUTF8: "1",
    },
    stdin: () => null,
    _sysExecutable: "/bin/python",
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
    fsInit: async (disk) => unpack(disk, await library),
    createPyodideModule: async (settings) => {
      const memory = await snapshot;
      const noteData = (engine: Engine) => engineData = engine.HEAPU32.slice(0, ENGINE_DATA_WORDS);
      return (await glue).default({
        ...settings,
        preRun: [...settings.preRun, noteData, padTable],
        onRuntimeInitialized(this: Engine) {
          // Our library holds the standard one as plain files, which need no unzipping.
          this.FS.unlink("/lib/python314.zip");
          for (const path of COMPILED_MODULES) {
            this.loadDynamicLibrary(path, { nodelete: true }, {});
          }
          if (!memory) return;
          this.growMemory(memory.length);
          toggleEngineData(memory);
        },
      });
    },
  });
}

/**
 * Python has just put a helper in the function table, but only where WebAssembly has garbage
 * collection (Chrome 119, Firefox 120, Safari 18.2). Later slots must be the same either way.
 */
function padTable({ wasmTable: table }: Engine): void {
  table.grow(TABLE_STEP - table.length % TABLE_STEP);
}

export function takeSnapshot(pyodide: PyodideAPI): Uint8Array {
  const memory = pyodide.makeMemorySnapshot();
  toggleEngineData(memory);
  return memory.subarray(0, memory.findLastIndex((byte) => byte !== 0) + 8 & ~7);
}

/** XOR with what the engine brings anyway turns 1.4 MB of gzipped snapshot to zeros, and back. */
function toggleEngineData(snapshot: Uint8Array): void {
  const words = new Uint32Array(snapshot.buffer, snapshot.byteOffset, snapshot.length / 4);
  const start = words[1] / 4; // the header gives the place where memory begins
  for (let word = 0; word < ENGINE_DATA_WORDS; word++) words[start + word] ^= engineData[word];
}

/** Writes out an archive made by `press.runtime.payloads.archive`, without copying it. */
export function unpack(disk: FileSystem, archive: Uint8Array): void {
  let start = archive.indexOf(0x0a) + 1;
  const listing = new TextDecoder().decode(archive.subarray(0, start));
  let madeFolder = "";
  for (const [path, size] of JSON.parse(listing) as [string, number][]) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== madeFolder) disk.mkdirTree(`/${madeFolder = folder}`);
    disk.writeFile(`/${path}`, archive.subarray(start, start += size), { canOwn: true } as object);
  }
}
