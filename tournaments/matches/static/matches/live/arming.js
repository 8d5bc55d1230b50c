// A tap that was meant for the last button must not land on one that took its place.

const ARMING_MS = 500;

let tappedAt = -Infinity;
addEventListener("pointerup", () => (tappedAt = performance.now()), { capture: true });

/**
 * Makes a control that is about to appear deaf for a moment: always if it has `data-armed`, and
 * otherwise only when it appears on the heels of a tap.
 * @param {HTMLElement} element
 */
export function arm(element) {
  if (!("armed" in element.dataset) && performance.now() - tappedAt > ARMING_MS) return;
  /** @param {boolean} deaf */
  const set = (deaf) => element.toggleAttribute(element instanceof HTMLButtonElement ? "disabled" : "data-deaf", deaf);
  set(true);
  setTimeout(() => set(false), ARMING_MS);
}
