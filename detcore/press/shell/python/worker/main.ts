/** The worker: restores Python from its snapshot, then answers the page's calls. */

import "../../stand-ins.ts";
import { loadPyodide } from "pyodide";
import { noteGarbage } from "../garbage.ts";
import { startInterpreter, unpack } from "../interpreter.ts";
import { hostServices } from "./host.ts";
import { discard } from "./memory.ts";
import { importPayload, page, payload, payloadBytes, services } from "./page.ts";

const INDEX = "handbook:/";
const SET_UP = `
import json, os, random, sys
random.seed()  # the snapshot froze its state
os.environ.update(json.loads(environment))
os.chdir("/book")
sys.path[:0] = ["/book/examples", "/book"]
from detcore.press.live.browser_calls import dispatch
dispatch
`;

let dispatch: (...parameters: [string, string, string, (json: string) => void]) => Promise<string>;

/** Pyodide's two requests are answered from memory. Nothing in this worker reaches the network. */
globalThis.fetch = (address) => {
  const name = `${address}`.replace(INDEX, "");
  if (name === "pyodide.asm.wasm") {
    return Promise.resolve(payload("python-engine", "application/wasm"));
  }
  if (name === "python_stdlib.zip") return Promise.resolve(new Response());
  return Promise.reject(new TypeError("The book's Python has no network"));
};

function die(error: unknown): void {
  void page.ask("died", `${error}`);
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  die(event.reason);
});

// Pyodide only logs this failure, and would then wait for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...parameters) => {
  const instance = instantiateStreaming(...parameters);
  instance.catch(die);
  return instance;
};

services.start = async (environment) => {
  const book = Promise.all(["detcore", "examples", "files"].map(payloadBytes));
  const snapshot = payloadBytes("python-memory");
  const pyodide = await startInterpreter({
    loadPyodide,
    glue: importPayload("python-glue"),
    indexURL: INDEX,
    library: payloadBytes("python-library"),
    snapshot,
  });
  noteGarbage((await snapshot).length);
  discard(await snapshot);
  Reflect.get(pyodide, "_api").on_fatal = die;
  for (const archive of await book) unpack(pyodide.FS, archive);
  const host = hostServices(pyodide);
  services.loadFiles = host.loadFiles;
  pyodide.registerJsModule("handbook_host", host);
  dispatch = pyodide.runPython(SET_UP, {
    globals: pyodide.toPy({ environment: JSON.stringify(environment) }),
  });
};

services.call = (call, module, name, json) =>
  dispatch(module, name, json, (event) => void page.ask("event", call, event));

services.ping = () => {};
