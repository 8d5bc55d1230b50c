// The moments that a replay stops at. Each shows a decision as the player faced it.

import { lines } from "../page/moves.js";
import { sceneOf, thrownBy } from "../page/scene.js";
import { RULINGS } from "../page/words.js";

/** These are shown by what they leave behind. Any other is shown by what led to it. */
const OUTCOMES = ["game_started", "game_over", "match_over", ...RULINGS];

/** A stop is a line of the score sheet, with the `frame` that the board shows for it. */
export function stopsOf(frames) {
  const indexOf = new Map(frames.map(({ event }, index) => [event.seq, index]));
  return lines(frames.map(({ event }) => event)).map((line) => {
    const index = indexOf.get(line.event.seq);
    return { ...line, frame: frames[OUTCOMES.includes(line.event.type) ? index : Math.max(index - 1, 0)] };
  });
}

export function sceneAt({ event, dice, frame }, rules) {
  const { type, seat = null, steps } = event;
  return {
    ...sceneOf(frame.game, rules, seat),
    dice: dice ? thrownBy(seat, dice, type === "pass" ? "dropped" : "ready") : [],
    arrows: steps ? [{ seat, steps, kind: "played" }] : [],
  };
}
