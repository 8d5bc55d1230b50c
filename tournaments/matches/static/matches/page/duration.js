// A length of time, in words.

import { language } from "../../site/texts.js";

/** @param {number} seconds A whole number, more than 0. */
export function duration(seconds) {
  const amounts = { hour: Math.floor(seconds / 3600), minute: Math.floor(seconds / 60) % 60, second: seconds % 60 };
  return Object.entries(amounts)
    .filter(([, amount]) => amount > 0)
    .map(([unit, amount]) => amount.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" }))
    .join(" ");
}
