// The parts of the board that stay still: frame, field, points, trays and numbers.

import { POINT_WIDTH } from "./geometry.js";
import { POINTS } from "./position.js";
import { svg } from "./svg.js";

export function triangle(geometry, slot) {
  const { x, y, direction } = geometry.base(slot);
  const half = POINT_WIDTH / 2 - 1;
  return `M${x - half} ${y}L${x} ${y + direction * geometry.reach}L${x + half} ${y}Z`;
}

export function surface(geometry) {
  const { width, height } = geometry;
  const point = (slot) =>
    svg("path", { class: `point point-${slot % 2 ? "odd" : "even"}`, d: triangle(geometry, slot) });
  return [
    svg("rect", { class: "frame", width, height, rx: 14 }),
    ...[true, false].map((home) => svg("rect", { class: "field", ...geometry.field(home), rx: 3 })),
    ...[true, false].map((near) => svg("rect", { class: "tray", ...geometry.tray(near), rx: 6 })),
    ...POINTS.map(point),
  ];
}

/** `name` gives the number to print beside a slot. */
export function numbers(geometry, name) {
  return POINTS.map((slot) => {
    const { x, y, direction } = geometry.base(slot);
    return svg("text", { class: "number", x, y: y - direction * 15, "data-slot": slot }, name(slot));
  });
}
