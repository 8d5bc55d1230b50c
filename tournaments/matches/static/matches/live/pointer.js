// Turns taps and drags on the board into picks and moves.

import { origin } from "../board/position.js";
import { put } from "../board/svg.js";

// In the drawing's units, where a point is 60 wide.
const NEAR_MISS = 16;
const DRAG_FROM = 14;

function distance({ x, y }, zone) {
  const across = Math.max(zone.x - x, 0, x - zone.x - zone.width);
  const down = Math.max(zone.y - y, 0, y - zone.y - zone.height);
  return Math.hypot(across, down);
}

/** The closest of some points to a spot. A finger that just misses one still gets it. */
function closest(board, spot, points) {
  const { seat } = board.scene.choices;
  const gaps = points.map((point) => distance(spot, board.zone(seat, point)));
  const least = Math.min(...gaps);
  return least <= NEAR_MISS ? points[gaps.indexOf(least)] : null;
}

const targetsOf = (board) => board.scene.choices.targets.map(({ point }) => point);

/** `hand` has tap(point or null), lift(point), release(point or null) and tapDice(). */
export function listenToPointer(board, hand) {
  const { element } = board;
  let press = null;

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const onDice = overDice(board, event);
    press = { start: board.locate(event), onDice, checker: null };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || !board.scene.choices) return;
    const spot = board.locate(event);
    if (!press.checker && Math.hypot(spot.x - press.start.x, spot.y - press.start.y) > DRAG_FROM) {
      press.checker = lift(board, hand, press.start);
    }
    if (press.checker) put(press.checker, spot);
  });

  const finish = (event) => {
    if (!press || !event.isPrimary) return;
    const { start, checker, onDice } = press;
    press = null;
    checker?.classList.remove("lifted");
    element.classList.remove("dragging");
    const cancelled = event.type === "pointercancel";
    const { choices } = board.scene;
    if (checker) {
      hand.release(cancelled || !choices ? null : closest(board, board.locate(event), targetsOf(board)));
    } else if (cancelled) {
      return;
    } else if (onDice) {
      hand.tapDice();
    } else if (choices) {
      hand.tap(closest(board, start, [...targetsOf(board), ...choices.sources]));
    }
  };
  element.addEventListener("pointerup", finish);
  element.addEventListener("pointercancel", finish);

  // A screen reader presses a button with a bare click, and no pointer.
  element.addEventListener("click", (event) => {
    const choice = event.target.closest(".choice");
    if (choice && event.detail === 0) hand.tap(Number(choice.dataset.point));
  });
}

function overDice(board, { clientX, clientY }) {
  const { left, right, top, bottom } = board.layers.dice.getBoundingClientRect();
  return clientX > left && clientX < right && clientY > top && clientY < bottom;
}

function lift(board, hand, spot) {
  const { seat, sources } = board.scene.choices;
  const point = closest(board, spot, sources);
  if (point === null) return null;
  hand.lift(point);
  const checker = board.checkers.top(seat, origin(board.scene.position[seat], point));
  for (const animation of checker.getAnimations()) animation.cancel();
  checker.classList.add("lifted");
  checker.parentNode.append(checker);
  board.element.classList.add("dragging");
  return checker;
}
