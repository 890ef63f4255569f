import { Lab } from "./lab.ts";
import { startTaps } from "./taps.ts";

/** Each lab starts Python when it comes within a screen or so of view, or when it is touched. */
export function startLabs(): void {
  startTaps();
  for (const section of document.querySelectorAll<HTMLElement>("section[data-lab]")) {
    const lab = new Lab(section);
    const nearness = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      nearness.disconnect();
      lab.start();
    }, { rootMargin: "100% 0px" });
    nearness.observe(section);
  }
}
