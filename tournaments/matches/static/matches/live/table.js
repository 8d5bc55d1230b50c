// A match in play: shows each state in turn, and sends what the player decides.

import { gettext } from "../../site/texts.js";
import { explain, get, remove } from "../page/api.js";
import { byId, setText } from "../page/dom.js";
import { sceneOf } from "../page/scene.js";
import { gameReason, gameResult, spokenSteps } from "../page/words.js";
import { arm } from "./arming.js";
import { Clocks } from "./clocks.js";
import { Draft } from "./draft.js";
import { Feed } from "./feed.js";
import { Hand } from "./hand.js";
import { askForHint } from "./hint.js";
import { showButtons, showResignations, situation, tell } from "./prompt.js";
import { Readiness } from "./readiness.js";
import { readyAction } from "./ready.js";
import { offerRematch } from "./rematch.js";
import { Rulings } from "./rulings.js";
import { Sheet } from "./sheet.js";
import { Stage, numbersFor } from "./stage.js";

const TITLE = document.title;

/** Two states with the same key ask for the same play, so a half-made one carries over. */
const turnKey = ({ game }) => JSON.stringify([game.number, game.turn, game.dice, game.position]);

export class Table {
  /** The state on show, which trails the feed's while events are acted out. */
  match = null;
  #catchingUp = false;
  #sending = false;
  #madeSeq = null;
  #hint = null;

  constructor(screen) {
    this.screen = screen;
    this.stage = new Stage(screen, tell);
    this.sheet = new Sheet(screen);
    this.rulings = new Rulings(byId("rulings"));
    this.readiness = new Readiness();
    this.clocks = new Clocks(screen.bars.map((bar) => bar.querySelector(".clock")));
    this.hand = new Hand({
      changed: () => this.#redraw(),
      stepped: (steps) => screen.announce(spokenSteps(steps)),
      tapDice: () => this.endTurn(),
    });
    this.feed = new Feed(screen.matchId, {
      changed: (match) => {
        this.clocks.set(match.clock);
        this.#catchUp();
      },
      connected: (up) => (byId("connection").hidden = up),
    });
  }

  async #catchUp() {
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    try {
      while (this.match !== this.feed.match) await this.#show(this.feed.match);
    } finally {
      this.#catchingUp = false;
    }
    this.#draw();
  }

  /** While events are being acted out the board is theirs, and it is drawn when they are done. */
  #redraw() {
    if (!this.#catchingUp) this.#draw();
  }

  async #show(match) {
    const shown = this.match;
    if (shown && String(shown.players) !== String(match.players)) return new Promise(() => location.reload());
    const sameTurn = shown && turnKey(shown) === turnKey(match) && shown.to_act === match.to_act;
    if (!sameTurn) this.#clearTurn();
    const wanted = match.legal_actions.includes("move") && !this.hand.draft;
    const graph = wanted ? this.#steps(match) : null;
    const events = await this.feed.between(shown?.seq ?? 0, match.seq);
    if (shown) await this.stage.act(events, match, this.#madeSeq);
    this.sheet.add(events);
    this.readiness.add(events);
    this.rulings.add(events, this.screen.names);
    if ((await graph)?.seq === match.seq) this.hand.draft = new Draft(await graph, match.to_act, match.game);
    else if (wanted) this.feed.refresh();
    this.#settle(match);
  }

  #steps(match) {
    return this.feed.insist(() => get(`matches/${match.id}/steps/`)).catch(() => null);
  }

  #clearTurn() {
    if (this.match?.seats.includes(this.match.to_act)) tell("");
    this.hand.draft = this.#hint = null;
    this.hand.advice = [];
    delete this.screen.root.dataset.seq;
    showButtons([]);
  }

  #settle(match) {
    const { game, score, to_act: seat } = match;
    this.match = match;
    this.stage.scene = { ...sceneOf(game, match.rules, numbersFor(seat, match)), trail: this.sheet.lastMove };
    this.screen.standing({ score, game, seat });
    this.screen.root.dataset.seq = match.seq;
    document.title = match.seats.length === 1 && match.seats[0] === seat ? [gettext("Your turn"), TITLE].join(" · ") : TITLE;
    showResignations(match);
    this.#draw();
    if (match.status === "finished") this.#showResult();
    const atOnce = "readyAtOnce" in this.screen.root.dataset && !this.readiness.takenBack(match);
    if (atOnce && match.legal_actions.includes("ready")) this.ready();
  }

  #draw() {
    const { match, hand, screen } = this;
    const scene = hand.over(this.stage.scene);
    const busy = this.#sending || match.paused;
    screen.draw(busy ? { ...scene, choices: null } : scene);
    const hints = match.seats.includes(match.to_act) ? ["hint"] : [];
    const open = [...match.legal_actions, ...hints, ...this.readiness.states(match), match.status];
    showButtons(busy ? [] : [...open, `turn-${match.to_act}`], hand.draft);
    tell(this.#hint && !hand.draft?.play ? this.#hint : situation(match, screen.names, hand.draft));
  }

  #showResult() {
    const { match, screen } = this;
    const last = match.ending === "played" ? match.last_game : null;
    const card = byId("match-result");
    setText(card.querySelector("h2"), situation(match, screen.names));
    setText(card.querySelector("p"), last ? `${gameReason(last)} ${gameResult(last, screen.names)}.` : "");
    if (card.hidden) arm(card);
    card.hidden = false;
    offerRematch(match, screen.names);
  }

  /** Sends a decision about the state on show. */
  send(action) {
    return this.#deliver(() => this.feed.act(this.match.seq, action));
  }

  /** Nothing else can be sent until the server has answered. Resolves to whether all went well. */
  async #deliver(call) {
    if (this.#sending) return false;
    let problem = null;
    this.#sending = true;
    this.#redraw();
    try {
      await call();
    } catch (error) {
      problem = explain(error);
    }
    this.#sending = false;
    this.#redraw();
    if (problem) tell(problem, true);
    return !problem;
  }

  ready() {
    const { feed, match } = this;
    return this.#deliver(async () => feed.act(match.seq, await feed.insist(() => readyAction(match.id))));
  }

  unready() {
    const { feed } = this;
    return this.#deliver(() => feed.insist(() => remove(`${feed.path}ready/`)).finally(() => feed.refresh()));
  }

  /** Giving up does not depend on the position, so it stands even if the other side has just moved. */
  forfeit() {
    const { feed } = this;
    return this.#deliver(async () => {
      while (feed.match.status !== "finished") await feed.act(feed.match.seq, { action: "forfeit" });
    });
  }

  endTurn() {
    const play = this.hand.draft?.play;
    if (!play || this.match.paused) return;
    this.#madeSeq = this.match.seq + 1;
    this.send({ action: "move", play });
  }

  async hint() {
    const asked = this.match;
    byId("hint").disabled = true;
    try {
      const { text, arrows } = await askForHint(asked);
      if (turnKey(asked) !== turnKey(this.feed.match)) return;
      this.#hint = text;
      this.hand.advise(arrows);
    } catch (error) {
      tell(explain(error), true);
    } finally {
      byId("hint").disabled = false;
    }
  }
}
