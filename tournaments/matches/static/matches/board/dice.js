// Draws dice and the doubling cube.

import { animate, put, svg } from "./svg.js";

// Pips on a three by three grid, read like a page.
const FACES = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

function face(value, size) {
  const pitch = size * 0.26;
  const pip = (cell) =>
    svg("circle", {
      class: "pip",
      cx: ((cell % 3) - 1) * pitch,
      cy: (Math.floor(cell / 3) - 1) * pitch,
      r: size * 0.095,
    });
  const [half, slash] = [size / 2, size * 0.42];
  return svg(
    "g",
    {},
    svg("rect", { class: "shadow", x: -half, y: 3 - half, width: size, height: size, rx: size / 5 }),
    svg("rect", { class: "body", x: -half, y: -half, width: size, height: size, rx: size / 5 }),
    ...FACES[value].map(pip),
    svg("path", { class: "slash", d: `M${-slash} ${-slash}L${slash} ${slash}` }),
  );
}

/** Each die is {seat, value, state}, and its state is "ready", "used" or "dropped". */
export function drawDice(layer, geometry, dice, nearSeat, thrown) {
  const size = geometry.dieSize;
  const elements = dice.map((die) => {
    const row = dice.filter((other) => other.seat === die.seat);
    const { x, y } = geometry.diceSpot(die.seat === nearSeat);
    const attributes = { class: `die seat-${die.seat} ${die.state}`, "data-value": die.value };
    const element = svg("g", attributes, face(die.value, size));
    put(element, { x: x + (row.indexOf(die) - (row.length - 1) / 2) * (size + 12), y });
    return element;
  });
  layer.replaceChildren(...elements);
  if (!thrown) return;
  elements.forEach((element, index) => {
    const start = `rotate(${index % 2 ? 160 : -200}deg) scale(.3)`;
    animate(element.firstChild, [{ transform: start, opacity: 0 }, { transform: "none" }], 340);
  });
}

/** The cube is {value, owner, offeredTo}, or null in a game without one. */
export function drawCube(layer, geometry, cube, nearSeat, glide) {
  if (!cube) return layer.replaceChildren();
  if (!layer.firstChild) {
    const body = svg("rect", { x: -26, y: -26, width: 52, height: 52, rx: 9 });
    layer.append(svg("g", { class: "cube" }, body, svg("text")));
  }
  const element = layer.firstChild;
  const offered = Number.isInteger(cube.offeredTo);
  const value = offered ? cube.value * 2 : cube.value;
  element.lastChild.textContent = value === 1 ? 64 : value;
  element.classList.toggle("offered", offered);
  element.classList.toggle("idle", value === 1);
  element.classList.toggle("long", value > 99);
  const owned = cube.owner === null ? null : cube.owner === nearSeat;
  put(element, offered ? geometry.diceSpot(cube.offeredTo === nearSeat) : geometry.cubeSpot(owned), glide);
}
