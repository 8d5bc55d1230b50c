// Fetches a match's frames a game at a time, and keeps the games that have been seen.

import { get } from "../page/api.js";

/** @import { Frame, GameStart } from "./types.js" */

export class Library {
  /** @type {Map<number, Frame[]>} */
  #games = new Map();

  /**
   * @param {string} matchId
   * @param {GameStart[]} starts Empty for a match that was never begun.
   */
  constructor(matchId, starts) {
    this.matchId = matchId;
    this.starts = starts;
  }

  /**
   * The number of the game that an event belongs to.
   * @param {number} seq
   */
  gameAt(seq) {
    return this.starts.findLast((start) => start.seq <= seq)?.number ?? 1;
  }

  /**
   * @param {number} game
   * @returns {Promise<Frame[]>}
   */
  async frames(game) {
    const frames = this.#games.get(game) ?? (await get(`matches/${this.matchId}/replay/?game=${game}`)).frames;
    this.#games.set(game, frames);
    return frames;
  }
}
