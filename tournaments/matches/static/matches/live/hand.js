// The player's hand: makes a play on the board, one step at a time, until it is sent.

import { sound } from "../page/sound.js";
import { preferences } from "../page/preferences.js";

export class Hand {
  draft = null;
  /** Plays to show as arrows, until the player starts to move. */
  advice = [];

  /** `listener` has changed(), stepped(steps) and tapDice(). */
  constructor(listener) {
    this.listener = listener;
  }

  /** A scene with the play so far drawn into it. */
  over(scene) {
    const { draft } = this;
    if (!draft) return scene;
    const { seat, position, dice, sources, selected, targets, steps } = draft;
    return {
      ...scene,
      position,
      dice,
      trail: steps.length === 0 ? scene.trail : null,
      arrows: steps.length === 0 ? this.advice : [],
      choices: { seat, sources, selected, targets },
    };
  }

  tap(point) {
    const { draft } = this;
    if (!draft) return;
    const route = draft.routes(draft.selected).get(point);
    const atOnce = preferences.get("oneTap") || point === draft.picked;
    if (atOnce && draft.sources.includes(point)) return this.playDie(point);
    if (route) return this.#take(route);
    draft.select(point);
    this.listener.changed();
  }

  lift(point) {
    this.draft.select(point);
    this.listener.changed();
  }

  release(point) {
    const route = this.draft?.routes(this.draft.selected).get(point);
    if (route) this.#take(route);
    else this.listener.changed();
  }

  playDie(point, die) {
    const step = this.draft?.step(point, die);
    if (step) this.#take([step]);
  }

  /** Before the play is whole, a tap on the dice swaps them, which chooses the die of a one-tap move. */
  tapDice() {
    if (!this.draft || this.draft.play) return this.listener.tapDice();
    this.draft.order.reverse();
    this.listener.changed();
  }

  undo() {
    this.draft.undo();
    this.listener.changed();
  }

  advise(plays) {
    while (this.draft?.steps.length) this.draft.undo();
    this.advice = plays;
    this.listener.changed();
  }

  #take(route) {
    this.draft.take(route);
    sound(route.some((step) => step.hit) ? "hit" : "checker");
    this.listener.stepped(route);
    this.listener.changed();
  }
}
