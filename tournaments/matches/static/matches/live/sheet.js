// The score sheet of a match in play, and each side's last move beside its name.

import { byId } from "../page/dom.js";
import { lineItem, lines } from "../page/moves.js";
import { diceText, note } from "../page/words.js";

export class Sheet {
  #events = [];
  #written = 0;

  constructor(screen) {
    this.screen = screen;
    new ResizeObserver(([{ target }]) => (target.scrollTop = target.scrollHeight)).observe(byId("moves"));
  }

  add(events) {
    const list = byId("moves");
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    this.#events.push(...events);
    const fresh = lines(this.#events).slice(this.#written);
    this.#written += fresh.length;
    list.append(...fresh.map((line) => lineItem(line, this.screen.names)));
    if (following) list.scrollTop = list.scrollHeight;
    for (const { event, dice } of fresh) {
      if (dice) this.screen.fill(event.seat, ".last", `${diceText(dice)}: ${note(event)}`);
      if (event.type === "game_started") for (const seat of [0, 1]) this.screen.fill(seat, ".last", "");
    }
  }

  /** The move that made the present position, if one did. */
  get lastMove() {
    const last = this.#events.findLast(({ type }) => type === "move" || type === "game_started");
    return last?.type === "move" ? last : null;
  }
}
