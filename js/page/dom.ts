// Text only ever goes into the page as text.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Leaves the same text alone, so that a screen reader does not say it again and a selection stays. */
export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Unlike `disabled`, this keeps the keyboard's focus on a button. */
export function setEnabled(button: HTMLElement, isEnabled: boolean): void {
  button.setAttribute("aria-disabled", String(!isEnabled));
}

export function setGrid(element: HTMLElement, { width, height }: { width: number; height: number }): void {
  element.style.setProperty("--columns", String(width));
  element.style.setProperty("--rows", String(height));
}
