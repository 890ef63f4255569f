/** Beside a control that runs a model: what that will load, or why it cannot be had. */

import { sizeOf, unpackedSize } from "../python/loader.ts";
import { megabytes, t } from "../wording.ts";

// A tab running DETR holds 16 times its file, and the device needs as much again for itself.
const MEMORY_PER_BYTE = 32;

export function describeModel(note: HTMLElement): void {
  const payload = `model-${note.dataset.model}`;
  const obstacle = obstacleTo(payload);
  const size = megabytes(sizeOf("onnx-glue", "onnx-engine", payload));
  note.textContent = obstacle || t("(loads {size})", { size });
  if (!obstacle) return;
  const control = note.closest("button") ?? note.parentElement!.querySelector("input")!;
  control.disabled = true;
}

function obstacleTo(payload: string): string {
  if (!sizeOf(payload)) return t("(not in this copy of the book)");
  // Only Chromium tells. Elsewhere a run that fails says so.
  const memory = Reflect.get(navigator, "deviceMemory") * 2 ** 30;
  const isShort = memory < unpackedSize(payload) * MEMORY_PER_BYTE;
  return isShort ? t("(this device has too little memory)") : "";
}
