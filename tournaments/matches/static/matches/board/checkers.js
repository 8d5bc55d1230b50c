// The checkers. Each keeps its element from one position to the next, so that a change is a glide.

import { RADIUS } from "./geometry.js";
import { BAR, OFF, POINTS, WAITING, count } from "./position.js";
import { put, svg } from "./svg.js";

const PLACES = [OFF, ...POINTS, BAR, WAITING];
const COUNTED_FROM = 6;
const PADLOCK = "M-8-2h16v13h-16zM-5-2v-4a5 5 0 0 1 10 0v4";

function checker(seat) {
  return svg(
    "g",
    { class: `checker seat-${seat}`, "data-seat": seat },
    svg("circle", { class: "shadow", r: RADIUS, cy: 2.5 }),
    svg("circle", { class: "disc", r: RADIUS - 1 }),
    svg("circle", { class: "ring", r: RADIUS - 9 }),
    svg("rect", { class: "slab", x: -27, y: -7, width: 54, height: 14, rx: 4 }),
    svg("path", { class: "padlock", d: PADLOCK }),
    svg("text", { class: "count" }),
  );
}

export class Checkers {
  #piles = [0, 1].map(() => PLACES.map(() => []));

  constructor(layer) {
    this.layer = layer;
  }

  top(seat, place) {
    return this.#piles[seat][place].at(-1);
  }

  /** `spot(seat, place, index)` says where one of a side's checkers lies. */
  draw(position, spot, glide) {
    const moved = position.flatMap((side, seat) => this.#deal(side, seat));
    const pinned = [];
    const free = [];
    position.forEach((side, seat) => {
      for (const place of PLACES) {
        const pile = this.#piles[seat][place];
        pile.forEach((element, index) => {
          const isPinned = index === 0 && side.pinned.includes(place);
          this.#dress(element, place, isPinned, index === pile.length - 1 ? pile.length : 0);
          put(element, spot(seat, place, index), glide);
          (isPinned ? pinned : free).push(element);
        });
      }
    });
    const travelling = free.filter((element) => moved.includes(element));
    this.layer.replaceChildren(...pinned, ...free.filter((e) => !moved.includes(e)), ...travelling);
  }

  /** Takes checkers from the piles with too many to those with too few, and returns them. */
  #deal(side, seat) {
    const piles = this.#piles[seat];
    const spare = PLACES.flatMap((place) => piles[place].splice(count(side, place)));
    const dealt = [];
    for (const place of PLACES) {
      while (piles[place].length < count(side, place)) {
        dealt.push(spare.shift() ?? checker(seat));
        piles[place].push(dealt.at(-1));
      }
    }
    return dealt;
  }

  #dress(element, place, pinned, size) {
    element.dataset.place = place;
    element.classList.toggle("off", place === OFF);
    element.classList.toggle("pinned", pinned);
    element.lastChild.textContent = size >= COUNTED_FROM && place !== OFF ? size : "";
  }
}
