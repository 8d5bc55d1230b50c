// Follows a player's Ready, which they may take back and which lapses while they are away.

/** @typedef {{status: string, seats: number[], ready: boolean[]}} Match */

export class Readiness {
  /** @type {Map<number | undefined, "lapsed" | "taken back">} How each seat's last Ready ended. */
  #ended = new Map();

  /** @param {{type: string, seat?: number, lapsed?: boolean}[]} events The next in the log. */
  add(events) {
    for (const { type, seat, lapsed } of events) {
      if (type === "unready") this.#ended.set(seat, lapsed ? "lapsed" : "taken back");
    }
  }

  /**
   * The page must not say Ready by itself for someone who has taken it back.
   * @param {Match} match
   */
  takenBack({ seats }) {
    return this.#ended.get(seats[0]) === "taken back";
  }

  /**
   * The `data-when` names that apply to this player.
   * @param {Match} match
   */
  states({ status, seats: [seat], ready }) {
    if (status !== "waiting") return [];
    if (ready[seat]) return ["unready"];
    return this.#ended.get(seat) === "lapsed" ? ["lapsed"] : [];
  }
}
