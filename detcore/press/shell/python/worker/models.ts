/** onnxruntime-web, loaded when a lab first runs a model. */

import { noteGarbage } from "../garbage.ts";
import { discard } from "./memory.ts";
import { importPayload, payloadBytes } from "./page.ts";
import type { Rgb } from "./pictures.ts";

/** The little of onnxruntime-web that is used here. A book's subject supplies the package. */
interface Onnx {
  env: { logLevel: string; wasm: { numThreads: number; wasmBinary: Uint8Array } };
  InferenceSession: { create(graph: Uint8Array): Promise<Session> };
  Tensor: new (type: string, data: Uint8Array, dims: number[]) => Tensor;
}
interface Tensor {
  dims: readonly number[];
  type: string;
  data: unknown;
}
interface Session {
  inputNames: string[];
  run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
}

export interface Output {
  name: string;
  shape: readonly number[];
  type: string;
  data: unknown;
}

let runtime: Promise<Onnx> | undefined;
let lastRun: Promise<unknown> = Promise.resolve();
const sessions = new Map<string, Session>();

/**
 * Runs take turns, since the runtime refuses a second while one is under way. There is no answer
 * where memory ran out.
 */
export function runModel(model: string, picture: Rgb): Promise<Output[] | undefined> {
  const run = lastRun.then(letOthersOut).then(() => runNow(model, picture)).catch(startAfresh);
  lastRun = run.catch(() => {});
  return run;
}

function startAfresh(error: unknown): undefined {
  if (!/memory|alloc/i.test(`${error}`)) throw error;
  runtime = undefined; // a WebAssembly memory never shrinks
  sessions.clear();
}

/** A run holds the thread, so pictures that are on their way to the page leave first. */
function letOthersOut(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}

async function runNow(model: string, { width, height, data }: Rgb): Promise<Output[]> {
  runtime ??= loadRuntime();
  if (!sessions.has(model)) {
    const [onnx, graph] = await Promise.all([runtime, payloadBytes(`model-${model}`)]);
    noteGarbage(2 * graph.length); // its parts, gzipped and not
    sessions.set(model, await onnx.InferenceSession.create(graph));
    discard(graph);
    if (sessions.size === 1) discard(onnx.env.wasm.wasmBinary);
  }
  const session = sessions.get(model)!;
  const input = new (await runtime).Tensor("uint8", data, [1, height, width, 3]);
  const start = performance.now();
  const outputs = await session.run({ [session.inputNames[0]]: input });
  performance.measure("model", { start }); // for the browser's profiler, and the benchmark
  discard(data);
  return Object.entries(outputs).map(([name, { dims, type, data }]) => (
    { name, shape: dims, type, data }
  ));
}

async function loadRuntime(): Promise<Onnx> {
  const [onnx, engine] = await Promise.all([
    importPayload<Onnx>("onnx-glue"),
    payloadBytes("onnx-engine"),
  ]);
  onnx.env.logLevel = "error";
  onnx.env.wasm.numThreads = 1; // threads need headers that a folder on disk cannot send
  onnx.env.wasm.wasmBinary = engine;
  return onnx;
}
