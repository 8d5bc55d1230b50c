// The board: draws a scene in an SVG that fills its holder.

import { gettext } from "../../site/texts.js";
import { Checkers } from "./checkers.js";
import { drawCube, drawDice } from "./dice.js";
import { Geometry } from "./geometry.js";
import { farHomeLeft } from "./homes.js";
import { arrows, choices, glows, trail } from "./marks.js";
import { BAR, OFF, count, origin } from "./position.js";
import { numbers, surface } from "./surface.js";
import { svg } from "./svg.js";

const SCENERY = ["surface", "glows", "numbers", "cube", "dice", "checkers", "notes"];

/**
 * A scene is {position, facing, numbersFor, dice, cube}, and may have `trail` (the last move),
 * `arrows` (a list of plays) and `choices` (what the player on turn may pick).
 */
export class Board {
  scene = null;
  #mirrored = false;

  constructor(holder, nearSeat) {
    this.holder = holder;
    this.nearSeat = nearSeat;
    const layers = SCENERY.map((name) => [name, svg("g", { class: name, "aria-hidden": true })]);
    this.layers = { ...Object.fromEntries(layers), choices: svg("g", { class: "choices" }) };
    const attributes = { class: "board", role: "group", "aria-label": gettext("Board"), tabindex: -1 };
    this.element = svg("svg", attributes, ...Object.values(this.layers));
    this.checkers = new Checkers(this.layers.checkers);
    holder.prepend(this.element);
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(holder);
  }

  set mirrored(mirrored) {
    this.#mirrored = mirrored;
    this.#fit();
  }

  #fit() {
    const { clientWidth, clientHeight } = this.holder;
    this.geometry = new Geometry(clientHeight / clientWidth || 0.8, this.#mirrored, farHomeLeft(this.scene));
    this.element.setAttribute("viewBox", `0 0 ${this.geometry.width} ${this.geometry.height}`);
    this.element.classList.toggle("upright", this.geometry.upright);
    this.layers.surface.replaceChildren(...surface(this.geometry));
    if (this.scene) this.draw(this.scene, { glide: false });
  }

  draw(scene, { glide = true, thrown = false } = {}) {
    this.scene = scene;
    if (farHomeLeft(scene) !== this.geometry.farHomeLeft) return this.#fit();
    const { geometry, layers, nearSeat } = this;
    const reader = scene.numbersFor ?? nearSeat;
    layers.numbers.replaceChildren(...numbers(geometry, (slot) => this.slot(reader, slot)));
    this.checkers.draw(scene.position, (seat, place, index) => this.spot(seat, place, index), glide);
    drawDice(layers.dice, geometry, scene.dice, nearSeat, thrown);
    drawCube(layers.cube, geometry, scene.cube, nearSeat, glide);
    layers.notes.replaceChildren(
      ...(scene.trail ? trail(this, scene.trail) : []),
      ...(scene.arrows ?? []).flatMap((play) => arrows(this, play)),
    );
    layers.glows.replaceChildren(...(scene.choices ? glows(this, scene.choices) : []));
    this.#drawChoices();
  }

  /** Keeps the keyboard on the board, and on the same point if that is still a choice. */
  #drawChoices() {
    const layer = this.layers.choices;
    const focused = layer.contains(document.activeElement) ? document.activeElement : null;
    layer.replaceChildren(...(this.scene.choices ? choices(this, this.scene.choices) : []));
    if (!focused) return;
    const same = layer.querySelector(`[data-point="${focused.dataset.point}"]`);
    (same ?? layer.firstChild ?? this.element).focus({ preventScroll: true });
  }

  /** A seat's point in the near side's numbers. It works in the other direction too. */
  slot(seat, place) {
    return seat === this.nearSeat || place === OFF || place >= BAR ? place : this.scene.facing[place - 1];
  }

  /** Where a side's checker number `index` on a place lies, or would if it were there. */
  spot(seat, place, index, position = this.scene.position) {
    const theirPoint = this.scene.facing[place - 1];
    const theirs = theirPoint ? count(position[1 - seat], theirPoint) : 0;
    const size = Math.max(count(position[seat], place), index + 1) + theirs;
    const level = position[seat].pinned.includes(place) && index === 0 ? 0 : index + theirs;
    return this.geometry.spot(this.slot(seat, place), seat === this.nearSeat, level, size);
  }

  /** Where a checker would come to rest on a point, after `earlier` others. */
  landing(seat, point, hit, earlier = 0) {
    if (hit) return this.geometry.spot(this.slot(seat, point), true, 0, 1);
    return this.spot(seat, point, count(this.scene.position[seat], point) + earlier);
  }

  zone(seat, point) {
    const place = origin(this.scene.position[seat], point);
    return this.geometry.zone(this.slot(seat, place), seat === this.nearSeat);
  }

  /** A pointer event's place in the drawing's own units. */
  locate({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
  }
}
