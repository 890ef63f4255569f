/** `data-drag`: SVG elements that move numeric fields, by pointer, touch or arrow keys. */

import type { Changes, Fields } from "./fields.ts";

interface Handle {
  x: string[];
  y: string[];
  jump: boolean;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const STEPS_WITH_SHIFT = 10;

export function allowDragging(view: HTMLElement, fields: Fields): void {
  /** One shift for all the fields, held back by the tightest limit: a box keeps its size. */
  function shifted(names: string[], from: Changes, distance: number): Changes {
    for (const name of names) {
      const { low, high } = fields.named(name).limits;
      distance = Math.min(high - Number(from[name]), Math.max(low - Number(from[name]), distance));
    }
    const moved = (name: string) => fields.named(name).nearest(Number(from[name]) + distance);
    return Object.fromEntries(names.map((name) => [name, moved(name)]));
  }

  function move({ x, y }: Handle, from: Changes, across: number, down: number): void {
    fields.change({ ...shifted(x, from, across), ...shifted(y, from, down) });
  }

  view.addEventListener("pointerdown", (press) => {
    const element = handleAt(press);
    if (!element || press.button !== 0) return;
    press.preventDefault();
    element.focus({ preventScroll: true });
    const handle: Handle = JSON.parse(element.dataset.drag!);
    const toPicture = element.ownerSVGElement!.getScreenCTM()!.inverse();
    const place = ({ x, y }: PointerEvent) => new DOMPoint(x, y).matrixTransform(toPicture);
    const from = fields.values;
    const grip = handle.jump
      ? { x: Number(from[handle.x[0]]), y: Number(from[handle.y[0]]) }
      : place(press);
    const follow = (event: PointerEvent) => {
      if (event.pointerId !== press.pointerId) return;
      move(handle, from, place(event).x - grip.x, place(event).y - grip.y);
    };
    // The view holds the pointer, since a new frame may replace the element itself.
    view.setPointerCapture(press.pointerId);
    view.onpointermove = follow;
    view.onpointerup = view.onpointercancel = () => view.onpointermove = null;
    if (handle.jump) follow(press);
  });

  // Safari and Chromium ignore `touch-action` on shapes inside an SVG.
  view.addEventListener("touchstart", (touch) => handleAt(touch) && touch.preventDefault(), {
    passive: false,
  });

  view.addEventListener("keydown", (key) => {
    const element = handleAt(key);
    if (!element || !Object.hasOwn(ARROWS, key.key) || key.altKey || key.metaKey) return;
    key.preventDefault();
    const handle: Handle = JSON.parse(element.dataset.drag!);
    const [across, down] = [handle.x, handle.y].map(([name], axis) => {
      const steps = ARROWS[key.key][axis] * (key.shiftKey ? STEPS_WITH_SHIFT : 1);
      return name ? steps * fields.named(name).limits.step : 0;
    });
    move(handle, fields.values, across, down);
  });
}

function handleAt(event: Event): SVGElement | null {
  return (event.target as Element).closest<SVGElement>("[data-drag]");
}
