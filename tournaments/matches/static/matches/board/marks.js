// What is drawn over a position: the choices of the player on turn, the last move, and arrows.

import { fill, gettext } from "../../site/texts.js";
import { RADIUS } from "./geometry.js";
import { BAR, OFF, afterStep, count, origin } from "./position.js";
import { triangle } from "./surface.js";
import { svg } from "./svg.js";

const circle = (name, { x, y }, r) => svg("circle", { class: name, cx: x, cy: y, r });

function sourceLabel(point) {
  return point === BAR ? gettext("Move from the bar") : fill(gettext("Move from point %(point)s"), { point });
}

function targetLabel(point, hit) {
  if (point === OFF) return gettext("Bear off");
  return fill(hit ? gettext("Move to point %(point)s, hitting") : gettext("Move to point %(point)s"), { point });
}

function choice(board, seat, point, kind, label, ...shapes) {
  const zone = svg("rect", { class: "zone", ...board.zone(seat, point), rx: 6 });
  const attributes = { class: `choice ${kind}`, role: "button", tabindex: 0, "aria-label": label };
  return svg("g", { ...attributes, "data-point": point }, zone, ...shapes);
}

function source(board, seat, point, selected) {
  const side = board.scene.position[seat];
  const place = origin(side, point);
  const spot = board.spot(seat, place, count(side, place) - 1);
  const rings = [circle("halo-edge", spot, RADIUS - 1), circle("halo", spot, RADIUS - 1)];
  const element = choice(board, seat, point, "source", sourceLabel(point), ...rings);
  element.setAttribute("aria-pressed", selected);
  return element;
}

function target(board, seat, { point, direct, hit }) {
  const kind = `target${direct ? "" : " far"}${hit ? " hit" : ""}`;
  const label = targetLabel(point, hit);
  if (point === OFF) return choice(board, seat, point, `${kind} home`, label);
  const spot = board.landing(seat, point, hit);
  const name = svg("text", spot, point);
  return choice(board, seat, point, kind, label, circle("landing", spot, RADIUS - 4), name);
}

/** Buttons for the points that a checker may leave, and for those that the selected one may reach. */
export function choices(board, { seat, sources, selected, targets }) {
  const reached = targets.map(({ point }) => point);
  return [
    ...sources.filter((p) => !reached.includes(p)).map((p) => source(board, seat, p, p === selected)),
    ...targets.map((each) => target(board, seat, each)),
  ];
}

/** Lights the points that are one die away. These lie under the checkers. */
export function glows(board, { seat, targets }) {
  return targets
    .filter(({ point, direct }) => direct && point !== OFF)
    .map(({ point }) => svg("path", { d: triangle(board.geometry, board.slot(seat, point)) }));
}

/** An outline where each checker of the last move stood, and a dot on it where it stands now. */
export function trail(board, { seat, steps }) {
  const change = new Map();
  for (const { from, to } of steps) {
    change.set(from, (change.get(from) ?? 0) - 1);
    change.set(to, (change.get(to) ?? 0) + 1);
  }
  return [...change].flatMap(([point, gained]) => {
    if (point === OFF || point === BAR) return [];
    const size = count(board.scene.position[seat], point);
    return Array.from({ length: Math.abs(gained) }, (_, n) => {
      if (gained > 0)
        return size > n ? circle("arrived", board.spot(seat, point, size - 1 - n), RADIUS - 9) : "";
      // In a pile that has had to close up, the outline would lie over the checkers that remain.
      const fits = (size + n + 1) * 2 * RADIUS <= board.geometry.reach;
      return fits ? circle("vacated", board.landing(seat, point, false, n), RADIUS - 4) : "";
    });
  });
}

function arrow(from, to, kind) {
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const tip = Math.hypot(to.x - from.x, to.y - from.y);
  const neck = tip - 26;
  return svg("path", {
    class: `arrow ${kind}`,
    d: `M0-5.5H${neck}V-16L${tip} 0L${neck} 16V5.5H0A5.5 5.5 0 0 1 0-5.5Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
  });
}

/** An arrow for each span of a play that has not been made on this board. */
export function arrows(board, { seat, steps, kind }) {
  const { facing } = board.scene;
  let { position } = board.scene;
  return steps.map((step) => {
    const place = origin(position[seat], step.from);
    const from = board.spot(seat, place, Math.max(count(position[seat], place) - 1, 0), position);
    position = afterStep(position, seat, step, facing);
    return arrow(from, board.spot(seat, step.to, count(position[seat], step.to) - 1, position), kind);
  });
}
