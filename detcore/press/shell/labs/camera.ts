/** The reader's camera. Its frames go to the worker and the screen, and nowhere else. */

import { noteGarbage } from "../python/garbage.ts";
import { t } from "../wording.ts";

const REFUSALS: Record<string, string> = {
  InsecurePage: t(
    "Browsers allow the camera only on https:// pages, on localhost, and in a copy opened from " +
      "disk. Choose a picture instead.",
  ),
  NotAllowedError: t(
    "The camera was not allowed. Allow it for this page, beside the address, or choose a picture.",
  ),
  NotFoundError: t("No camera was found. Connect one, or choose a picture."),
};
const OTHER_REFUSAL = t(
  "The camera could not be started. Close other programs that use it, or choose a picture.",
);

const FRAMES_KEPT = 3; // one on show, one in the lab's hands, and one on its way there

export class Camera {
  /** The newest frames, by the address that Python gave each. */
  readonly frames = new Map<string, ImageBitmap>();
  #video?: HTMLVideoElement;

  /** "" once it runs; otherwise why it does not. */
  async open(): Promise<string> {
    this.close();
    if (!navigator.mediaDevices) return REFUSALS.InsecurePage;
    const video = this.#video = document.createElement("video");
    video.muted = video.playsInline = true;
    try {
      const wanted = { facingMode: "environment", width: 640 };
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
      if (this.#video === video) await video.play();
      else release(video); // it was turned off while the browser was asking
      return "";
    } catch (error) {
      return REFUSALS[(error as Error).name] ?? OTHER_REFUSAL;
    }
  }

  /** The newest frame, or null once the camera has stopped. A hidden tab gets none, and so rests. */
  async frame(address: string): Promise<ImageBitmap | null> {
    if (document.hidden) await new Promise(requestAnimationFrame);
    const isRunning = (this.#video?.srcObject as MediaStream | undefined)?.active;
    const frame = isRunning ? await createImageBitmap(this.#video!).catch(() => null) : null;
    if (!frame) return null;
    this.frames.set(address, frame);
    for (const [old, bitmap] of [...this.frames].slice(0, -FRAMES_KEPT)) {
      noteGarbage(bitmap.width * bitmap.height * 4);
      bitmap.close();
      this.frames.delete(old);
    }
    return await createImageBitmap(frame);
  }

  close(): void {
    if (this.#video) release(this.#video);
    this.#video = undefined;
  }
}

function release(video: HTMLVideoElement): void {
  for (const track of (video.srcObject as MediaStream | null)?.getTracks() ?? []) track.stop();
}
