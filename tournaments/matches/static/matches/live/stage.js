// Acts out events on the board, at a pace that a person can follow.

import { fill, gettext } from "../../site/texts.js";
import { afterStep } from "../board/position.js";
import { GLIDE_MS } from "../board/svg.js";
import { byId, setText, wait } from "../page/dom.js";
import { preferences } from "../page/preferences.js";
import { sceneOf, thrownBy } from "../page/scene.js";
import { sound } from "../page/sound.js";
import { gameReason, gameResult, spoken } from "../page/words.js";

/** Someone who is further behind than this wants the present, not the story. */
const MOST_ACTED = 16;
const ROLL_MS = 650;
const NOTICE_MS = 1100;
const RESULT_MS = 2400;
const QUICK = 0.3;

/** On a shared screen the numbers face whoever is on turn. Elsewhere they stay the near side's. */
export const numbersFor = (seat, match) => (match.seats.length === 2 ? seat : null);

export class Stage {
  /** The board as of the last event shown, without any play in the making. */
  scene = null;
  #busyUntil = 0;
  /** What is on show would be wiped by the next state, so it must be given its time first. */
  #unread = false;

  constructor(screen, tell) {
    this.screen = screen;
    this.tell = tell;
  }

  /** `madeSeq` is the number of a move that this player has already made by hand. */
  async act(events, match, madeSeq) {
    const acted = events.length <= MOST_ACTED && !document.hidden;
    for (const event of events.slice(-MOST_ACTED)) {
      if (acted && event.type in this.#acts) await this.#rest();
      this.screen.announce(spoken(event, this.screen.names));
      if (acted) await this.#acts[event.type]?.(event, match, event.seq === madeSeq);
    }
    if (acted && this.#unread) await this.#rest();
    this.#unread = false;
  }

  #hold(milliseconds, unread = false) {
    this.#busyUntil = performance.now() + milliseconds * (preferences.get("quick") ? QUICK : 1);
    this.#unread = unread;
  }

  async #rest() {
    const left = this.#busyUntil - performance.now();
    if (left > 0 && !document.hidden) await wait(left);
    byId("game-result").hidden = true;
  }

  #show(changes, options) {
    this.scene = { ...this.scene, ...changes };
    this.screen.draw(this.scene, options);
  }

  #throw(dice, changes = {}) {
    sound("dice");
    this.#show({ dice, ...changes }, { thrown: true });
  }

  #acts = {
    game_started: (event, match) => {
      const game = { ...event, cube: { value: 1, owner: null } };
      this.screen.standing({ score: event.score, game, seat: null });
      this.#show({ ...sceneOf(game, match.rules, null), trail: null });
      this.#hold(GLIDE_MS);
    },

    opening_roll: ({ dice }) => {
      const tie = dice[0] === dice[1];
      const name = this.screen.names[Number(dice[1] > dice[0])];
      this.tell(tie ? gettext("A tie: roll again") : fill(gettext("%(name)s starts"), { name }));
      this.#throw(dice.map((value, seat) => ({ seat, value, state: "ready" })));
      this.#hold(NOTICE_MS, true);
    },

    roll: ({ seat, dice }, match) => {
      this.#throw(thrownBy(seat, dice), { numbersFor: numbersFor(seat, match) });
      this.#hold(ROLL_MS);
    },

    name_double: ({ seat, die }) => {
      this.#throw(thrownBy(seat, [die, die]));
      this.#hold(ROLL_MS);
    },

    move: async ({ seat, steps }, _match, made) => {
      for (const step of steps) {
        this.scene = {
          ...this.scene,
          position: afterStep(this.scene.position, seat, step, this.scene.facing),
        };
        if (made) continue;
        this.#show({ trail: null });
        sound(step.hit ? "hit" : "checker");
        this.#hold(GLIDE_MS + 60);
        await this.#rest();
      }
      this.#show({ trail: { seat, steps } });
    },

    pass: ({ seat }) => {
      this.tell(fill(gettext("%(name)s cannot move"), { name: this.screen.names[seat] }));
      this.#show({ dice: this.scene.dice.map((die) => ({ ...die, state: "dropped" })) });
      this.#hold(NOTICE_MS + ROLL_MS, true);
    },

    double: ({ seat }) => {
      sound("cube");
      this.#show({ dice: [], cube: { ...this.scene.cube, offeredTo: 1 - seat } });
      this.#hold(ROLL_MS);
    },

    take: ({ seat }) => {
      sound("cube");
      this.tell(fill(gettext("%(name)s takes"), { name: this.screen.names[seat] }));
      this.#show({ cube: { value: this.scene.cube.value * 2, owner: seat } });
      this.#hold(ROLL_MS, true);
    },

    reject: ({ seat }) => {
      this.tell(fill(gettext("%(name)s rejects the resignation"), { name: this.screen.names[seat] }));
      this.#hold(NOTICE_MS, true);
    },

    game_over: (event, match) => {
      if (match.status === "finished" && event.seq >= match.seq - 1) return;
      const card = byId("game-result");
      this.tell("");
      setText(card.querySelector("h2"), gameResult(event, this.screen.names));
      const score = fill(gettext("The score is %(score)s."), { score: event.score.join("–") });
      setText(card.querySelector("p"), `${gameReason(event)} ${score}`);
      card.hidden = false;
      this.#hold(RESULT_MS, true);
    },
  };
}
