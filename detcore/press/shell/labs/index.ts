import { goToSharedLab } from "./address.ts";
import { startHandOver } from "./hand-over.ts";
import { Lab } from "./lab.ts";
import { startTaps } from "./taps.ts";

/** Each lab starts Python when it comes within a screen or so of view, or when it is touched. */
export function startLabs(): void {
  startTaps();
  const sections = [...document.querySelectorAll<HTMLElement>("section[data-lab]")];
  const labs = sections.map((section) => new Lab(section));
  goToSharedLab(sections);
  startHandOver(labs);
  for (const lab of labs) {
    const nearness = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      nearness.disconnect();
      lab.start();
    }, { rootMargin: "100% 0px" });
    nearness.observe(lab.section);
  }
}
