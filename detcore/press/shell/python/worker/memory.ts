/** Gives large buffers back at once, if the browser can. The collector doubles the tab's peak. */
export function discard(...views: ArrayBufferView[]): void {
  for (const view of views) (view.buffer as ArrayBuffer).transfer?.(0);
}
