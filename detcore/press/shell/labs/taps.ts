/** What a tap means in a lab, where the view can change under the finger. */

const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 30;

export function startTaps(): void {
  countDoubleTapsOnce();
  selectNumbersOnEntry();
}

/** The second tap would press whatever the first one brought to that place. */
function countDoubleTapsOnce(): void {
  let first: { tap: MouseEvent; repeats?: string } | undefined;
  document.addEventListener("click", (tap) => {
    if (tap.detail === 0) return; // the keyboard
    const target = tap.target as Element;
    // A view's button that is still there, such as "One more", may be pressed in quick succession.
    const repeats = target.closest(".lab [data-set]")?.textContent ?? undefined;
    if (first && isDouble(first.tap, tap) && !(repeats && repeats === first.repeats)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else if (target.closest(".lab :is([data-set], [data-kind=button] button)")) {
      first = { tap, repeats };
    }
  }, { capture: true });
}

function isDouble(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < SAME_PLACE_PX;
}

/** What is typed then replaces the number, wherever in it the finger landed. */
function selectNumbersOnEntry(): void {
  for (const input of document.querySelectorAll<HTMLInputElement>(".lab input[type=number]")) {
    let isEntering = false;
    input.addEventListener("focus", () => input.select());
    // A tap places the caret after the focus has come, which undoes that.
    input.addEventListener("pointerdown", () => isEntering = document.activeElement !== input);
    input.addEventListener("click", () => isEntering && input.select());
  }
}
