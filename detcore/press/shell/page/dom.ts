type Attributes = Record<string, string | number>;

/** An element whose string children stay text, whoever wrote them. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function button(action: string, label: string, onPress: () => void): HTMLButtonElement {
  const made = element("button", { type: "button", "data-action": action }, label);
  made.addEventListener("click", onPress);
  return made;
}

export function all<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** A part that the build's markup always has. */
export function part<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Opens whatever folds hide it, and brings it to the middle of the window. */
export function reveal(target: Element): void {
  for (const fold of all<HTMLDetailsElement>("details")) fold.open ||= fold.contains(target);
  target.scrollIntoView({ block: "center", behavior: "instant" });
}
