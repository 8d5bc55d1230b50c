// Makes SVG elements, and moves them.

const SVG = "http://www.w3.org/2000/svg";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const GLIDE_MS = 260;

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function animate(element, keyframes, duration = GLIDE_MS) {
  if (stillness.matches || document.hidden) return;
  element.animate(keyframes, { duration, easing: "cubic-bezier(.3, .1, .25, 1)" });
}

/** Puts an element at a spot. With `glide` it travels there from where it was. */
export function put(element, { x, y }, glide = false) {
  const from = element.style.transform;
  element.style.transform = `translate(${x}px, ${y}px)`;
  const to = element.style.transform;
  if (glide && from && from !== to) animate(element, [{ transform: from }, { transform: to }]);
}
