// Reads and edits a position as the API gives it. Nothing here knows what is legal.

export const OFF = 0;
export const BAR = 25;
/** The API calls both the bar and the waiting checkers 25. They are drawn apart. */
export const WAITING = 26;
export const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

const RESERVES = { [OFF]: "off", [BAR]: "bar", [WAITING]: "waiting" };

export function count(side, place) {
  return place in RESERVES ? side[RESERVES[place]] : side.points[place - 1];
}

/** Where a step that the server says starts at `point` picks its checker up. */
export function origin(side, point) {
  return point === BAR && side.bar === 0 && side.waiting > 0 ? WAITING : point;
}

export function pips(side) {
  const onBoard = side.points.reduce((sum, checkers, index) => sum + checkers * (index + 1), 0);
  return onBoard + BAR * (side.bar + side.waiting);
}

function add(side, place, change) {
  if (place in RESERVES) side[RESERVES[place]] += change;
  else side.points[place - 1] += change;
}

/** The position after one of the server's steps. Of two sides on a point, the first there is under. */
export function afterStep(position, seat, step, facing) {
  const after = structuredClone(position);
  const mine = after[seat];
  const theirs = after[1 - seat];
  add(mine, origin(mine, step.from), -1);
  add(mine, step.to, 1);
  const landing = facing[step.to - 1];
  if (landing && count(theirs, landing) > 0) {
    if (step.hit) {
      add(theirs, landing, -1);
      add(theirs, BAR, 1);
    } else if (!theirs.pinned.includes(landing)) {
      theirs.pinned.push(landing);
    }
  }
  theirs.pinned = theirs.pinned.filter((point) => count(mine, facing[point - 1]) > 0);
  return after;
}
