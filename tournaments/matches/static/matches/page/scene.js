// Turns a game, as the API gives it, into a scene for the board.

import { GAMES } from "./games.js";

export const thrownBy = (seat, dice, state = "ready") =>
  [...dice].sort((a, b) => b - a).map((value) => ({ seat, value, state }));

export function sceneOf(game, rules, numbersFor) {
  const offeredTo = game.phase === "cube" ? 1 - game.turn : null;
  return {
    position: game.position,
    facing: GAMES[game.variant].facing,
    numbersFor,
    dice: game.dice ? thrownBy(game.turn, game.dice) : [],
    cube: rules.cube && !game.crawford ? { ...game.cube, offeredTo } : null,
  };
}
