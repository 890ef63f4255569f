/** The module `handbook_host`: the browser's half of `detcore.press.live.browser_host`. */

import type { PyodideAPI } from "pyodide";
import { unpack } from "../interpreter.ts";
import { runModel } from "./models.ts";
import { page, payload, payloadBytes } from "./page.ts";
import { decode, encode, type Rgb, toRgb } from "./pictures.ts";

export function hostServices({ FS: disk, ERRNO_CODES }: PyodideAPI) {
  // A file that has changed on the reader's disk cannot be read. Python must get that as an OSError,
  // since any other exception from its file system is fatal.
  const { WORKERFS } = Reflect.get(disk, "filesystems");
  const { read } = WORKERFS.stream_ops;
  WORKERFS.stream_ops.read = (...parameters: unknown[]) => {
    try {
      return read(...parameters);
    } catch {
      throw new disk.ErrnoError(ERRNO_CODES.EIO);
    }
  };

  const loadedFiles = new Map<string, Promise<void>>();

  return {
    runModel,

    /** Adds the payload `files-NAME` to Python's disk, once. */
    loadFiles(name: string): Promise<void> {
      const loading = loadedFiles.get(name) ??
        payloadBytes(`files-${name}`).then((archive) => unpack(disk, archive));
      loadedFiles.set(name, loading);
      return loading;
    },

    picture: async (name: string) => decode(await payload(`picture-${name}`).blob()),
    openCamera: (lab: string) => page.ask("openCamera", lab),
    closeCamera: (lab: string) => page.ask("closeCamera", lab),

    async cameraFrame(lab: string, address: string): Promise<Rgb | undefined> {
      const frame = await page.ask("cameraFrame", lab, address);
      return frame ? toRgb(frame) : undefined;
    },

    async show(lab: string, picture: Rgb, exact: boolean, width: number, height: number) {
      return page.ask("addressOf", lab, await encode(picture, exact, width, height));
    },

    async embed(picture: Rgb, width: number, height: number): Promise<string> {
      const file = await encode(picture, false, width, height);
      return `data:${file.type};base64,${new Uint8Array(await file.arrayBuffer()).toBase64()}`;
    },

    decode(path: string, mostPixels: number): Promise<Rgb | undefined> {
      const file = new Blob([disk.readFile(path) as Uint8Array<ArrayBuffer>]);
      return decode(file, mostPixels).catch(() => undefined);
    },

    /** Shows Python the reader's files under `place/files`. They are read only when opened. */
    async mountFiles(lab: string, control: string, place: string): Promise<void> {
      const chosen = await page.ask("files", lab, control);
      const blobs = chosen.map(({ name, data }) => ({ name: `files/${name}`, data }));
      disk.mkdirTree(place);
      if (disk.readdir(place).includes("files")) disk.unmount(place);
      if (blobs.length) disk.mount(WORKERFS, { blobs }, place);
    },
  };
}
