/** What only the page can do for one lab's Python: files, the camera, pictures and downloads. */

import { Camera } from "./camera.ts";
import type { FilePickers } from "./files.ts";

const PICTURES_KEPT = 256;

export interface Download {
  file_name: string;
  text: string;
  media_type: string;
}

export class Device {
  readonly camera = new Camera();
  readonly #addresses: string[] = [];

  constructor(readonly pickers: FilePickers) {}

  /** Decoded before it is given out, so that a view can swap it in without a blink. */
  async addressOf(picture: Blob): Promise<string> {
    const src = URL.createObjectURL(picture);
    if (this.#addresses.push(src) > PICTURES_KEPT) URL.revokeObjectURL(this.#addresses.shift()!);
    await new Promise((done) => Object.assign(new Image(), { onload: done, onerror: done, src }));
    return src;
  }

  save({ file_name, text, media_type }: Download): void {
    const href = URL.createObjectURL(new Blob([text], { type: media_type }));
    Object.assign(document.createElement("a"), { href, download: file_name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
