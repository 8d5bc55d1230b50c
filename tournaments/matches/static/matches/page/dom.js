// Finds and makes the page's HTML. Strings always go in as text.

export const byId = (id) => document.getElementById(id);

export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves unchanged text alone, or a screen reader would say it again. */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
