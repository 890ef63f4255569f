/** Gives large buffers back at once. Waiting for the collector would double the tab's peak. */
export function discard(...views: ArrayBufferView[]): void {
  for (const view of views) (view.buffer as ArrayBuffer).transfer(0);
}
