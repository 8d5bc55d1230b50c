// The place that a replay has reached. Moving it fetches another game when it has to.

import { judged } from "./judged.js";
import { stopsOf } from "./stops.js";

/** @import { Library } from "./library.js" */
/** @import { Analysis, Frame } from "./types.js" */

export class Cursor {
  /** @type {ReturnType<typeof judged>} The stops of the game on show. */
  stops = [];
  game = 0;
  index = 0;
  /** @type {Frame[]} */
  #frames = [];
  /** @type {Analysis | null} */
  #analysis = null;
  /** The event last asked for. It may get a stop of its own when the analysis comes. */
  #wanted = 0;

  /**
   * @param {Library} library
   * @param {{relisted: () => void, moved: () => void, failed: (error: unknown) => void}} listener
   */
  constructor(library, listener) {
    this.library = library;
    this.listener = listener;
  }

  get stop() {
    return this.stops[this.index];
  }

  /**
   * Goes to the first stop at or after an event, or else to the last of that game.
   * @param {number} seq
   */
  async go(seq) {
    this.#wanted = seq;
    const game = this.library.gameAt(seq);
    if (game !== this.game) {
      const frames = await this.library.frames(game).catch(this.listener.failed);
      if (!frames || this.#wanted !== seq) return;
      [this.game, this.#frames] = [game, frames];
      this.#list();
    }
    const index = this.stops.findIndex(({ event }) => event.seq >= seq);
    this.index = index < 0 ? this.stops.length - 1 : index;
    this.listener.moved();
  }

  /** @param {1 | -1} stride */
  step(stride) {
    const start = this.library.starts.find(({ number }) => number === this.game + Math.max(stride, 0));
    const overTheEdge = start && (stride > 0 ? start.seq : start.seq - 1);
    const seq = this.stops[this.index + stride]?.event.seq ?? overTheEdge;
    if (seq !== undefined) this.go(seq);
  }

  /** Goes round to the first after the last. */
  nextError() {
    const faults = this.#analysis?.decisions.filter(({ mark }) => mark) ?? [];
    const next = faults.find(({ seq }) => seq > (this.stop?.event.seq ?? 0)) ?? faults[0];
    if (next) this.go(next.seq);
  }

  /** @param {Analysis} analysis */
  annotate(analysis) {
    this.#analysis = analysis;
    if (this.game) this.#list();
    this.go(this.#wanted);
  }

  #list() {
    this.stops = judged(stopsOf(this.#frames), this.#frames, this.#analysis);
    this.listener.relisted();
  }
}
