/**
 * A camera's frame in a view is drawn on a canvas behind its boxes. As a picture file, each frame
 * would be encoded, decoded, and then kept in the browser's caches.
 */

const FRAME = 'svg > image[href^="data:,camera-"]'; // as `BrowserHost.camera` names them

/** Prepares a view that is not yet on the page. */
export function makeCanvases(view: Element): void {
  for (const image of view.querySelectorAll<SVGImageElement>(FRAME)) {
    const canvas = document.createElement("canvas");
    canvas.width = image.width.baseVal.value;
    canvas.height = image.height.baseVal.value;
    canvas.setAttribute("aria-hidden", "true");
    canvas.dataset.frame = image.href.baseVal;
    image.parentElement!.before(canvas);
    image.remove();
  }
}

/** A canvas whose frame has been let go keeps what it shows. */
export function drawFrames(view: Element, frames: Map<string, ImageBitmap>): void {
  for (const canvas of view.querySelectorAll<HTMLCanvasElement>("canvas[data-frame]")) {
    const frame = frames.get(canvas.dataset.frame!);
    // Finer smoothing than the default would make the browser cache a copy of every frame.
    if (frame) canvas.getContext("2d")!.drawImage(frame, 0, 0, canvas.width, canvas.height);
  }
}
