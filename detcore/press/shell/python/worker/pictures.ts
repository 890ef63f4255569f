/** Between the browser's pictures and plain RGB bytes. */

import { noteGarbage } from "../garbage.ts";
import type { Bytes } from "../protocol.ts";
import { discard } from "./memory.ts";

export interface Rgb {
  width: number;
  height: number;
  data: Bytes;
}

const ROWS_AT_ONCE = 1024; // a large photograph never needs a canvas, or RGBA bytes, of its size

/** The stored values, upright, as Pillow reads them: colour profiles are not applied. */
export async function decode(file: Blob, mostPixels = Infinity): Promise<Rgb> {
  return toRgb(
    await createImageBitmap(file, { imageOrientation: "from-image", colorSpaceConversion: "none" }),
    mostPixels,
  );
}

/** Transparent parts become white, and each side is halved until it fits. The bitmap is used up. */
export function toRgb(bitmap: ImageBitmap, mostPixels = Infinity): Rgb {
  let { width, height } = bitmap;
  while (width * height > mostPixels) [width, height] = [(width + 1) >> 1, (height + 1) >> 1];
  const canvas = new OffscreenCanvas(width, Math.min(height, ROWS_AT_ONCE));
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  const data = new Uint8Array(width * height * 3);
  pen.fillStyle = "white";
  for (let top = 0, to = 0; top < height; top += ROWS_AT_ONCE) {
    const rows = Math.min(ROWS_AT_ONCE, height - top);
    pen.fillRect(0, 0, width, rows);
    pen.drawImage(bitmap, 0, -top, width, height);
    const rgba = pen.getImageData(0, 0, width, rows).data;
    for (let from = 0; from < rgba.length; from += 4) {
      data[to++] = rgba[from];
      data[to++] = rgba[from + 1];
      data[to++] = rgba[from + 2];
    }
    noteGarbage(rgba.length);
    discard(rgba);
  }
  bitmap.close();
  canvas.width = 0;
  return { width, height, data };
}

/** A file of the picture, squeezed to `width` by `height`. The picture is used up. */
export async function encode(picture: Rgb, exact: boolean, width: number, height: number) {
  const { data } = picture;
  const image = new ImageData(picture.width, picture.height);
  const rgba = new Uint32Array(image.data.buffer);
  for (let pixel = 0, from = 0; pixel < rgba.length; pixel++, from += 3) {
    rgba[pixel] = data[from] | data[from + 1] << 8 | data[from + 2] << 16 | 0xff000000;
  }
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;
  const bitmap = await createImageBitmap(image);
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  discard(data, rgba);
  const format = exact ? { type: "image/png" } : { type: "image/jpeg", quality: 0.9 };
  return canvas.convertToBlob(format).finally(() => canvas.width = 0);
}
