// Playing from the keyboard.

import { rearmostFor } from "./rearmost.js";

const STRIDES = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** The top row from left to right, then the bottom row. */
function readingOrder(board, element) {
  const { x, y } = element.firstChild.getBBox();
  return y < board.geometry.middle - 1 ? x : x + board.geometry.width;
}

/** Walks the targets of a picked checker, or else the checkers that can move. */
function walk(board, stride, picked) {
  const ring = [...board.layers.choices.querySelectorAll(picked ? ".target" : ".source")];
  ring.sort((a, b) => readingOrder(board, a) - readingOrder(board, b));
  const index = ring.indexOf(document.activeElement);
  ring.at(index < 0 ? Math.min(stride, 0) : (index + stride) % ring.length)?.focus();
}

/** `hand` is as for the pointer, with playDie(point, die) too. Returns whether the key was used. */
export function pressOnBoard(board, hand, key) {
  const { choices } = board.scene ?? {};
  if (!choices) return false;
  const focused = document.activeElement.closest(".choice");
  const point = focused ? Number(focused.dataset.point) : null;
  if (key in STRIDES) {
    walk(board, STRIDES[key], choices.selected !== null);
  } else if (focused && (key === "Enter" || key === " ")) {
    hand.tap(point);
    const { selected } = board.scene.choices ?? {};
    if (selected === point) board.layers.choices.querySelector(".target")?.focus();
  } else if (/^[1-6]$/.test(key)) {
    hand.playDie(choices.selected ?? point ?? rearmostFor(hand.draft, Number(key)), Number(key));
  } else if (key === "Escape") {
    hand.tap(null);
    board.layers.choices.querySelector(`.source[data-point="${choices.selected}"]`)?.focus();
  } else {
    return false;
  }
  return true;
}
