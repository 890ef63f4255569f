/**
 * Texts and pixels that the browser made for us go only in a full collection, and it starts one
 * when buffers have grown by much. A buffer that is never written to counts, yet takes no memory.
 */

const DECOY_BYTES = 2 ** 27;
const WORTH_COLLECTING = 12e6;

let dropped = 0;

/** Notes that so many bytes are of no more use, and now and then prompts a collection. */
export function noteGarbage(bytes: number): void {
  if ((dropped += bytes) < WORTH_COLLECTING) return;
  dropped = 0;
  try {
    new ArrayBuffer(DECOY_BYTES);
  } catch {
    // A browser that has no room for it has just collected all it can.
  }
}
