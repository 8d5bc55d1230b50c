// Steps through a finished match.

import { explain } from "../page/api.js";
import { byId, html, setText } from "../page/dom.js";
import { sound } from "../page/sound.js";
import { RULINGS, diceText, gameReason, note } from "../page/words.js";
import { verdict } from "./analysis.js";
import { ChancesGraph } from "./chances.js";
import { Cursor } from "./cursor.js";
import { showIds } from "./ids.js";
import { Listing } from "./listing.js";
import { sceneAt } from "./stops.js";

export class Replay {
  #showingBest = true;
  #graphs = [];

  constructor(screen, rules, library) {
    this.screen = screen;
    this.rules = rules;
    this.listing = new Listing(byId("moves"), screen.names, (seq) => this.goToSeq(seq));
    this.cursor = new Cursor(library, {
      relisted: () => {
        const others = library.starts.filter(({ number }) => number !== this.cursor.game);
        this.listing.fill(this.cursor.stops, others);
      },
      moved: () => this.#draw(),
      failed: (error) => setText(byId("status"), explain(error)),
    });
  }

  forward() {
    if (this.cursor.stop?.event.steps) sound("checker");
    this.cursor.step(1);
  }

  goToSeq(seq) {
    return this.cursor.go(seq);
  }

  toggleBest() {
    this.#showingBest = !this.#showingBest;
    this.#draw();
  }

  annotate(analysis) {
    byId("next-error").disabled = !analysis.decisions.some(({ mark }) => mark);
    if (analysis.graph.length > 1) {
      const holders = [...document.querySelectorAll("[data-chances]")];
      this.#graphs = holders.map((holder) => new ChancesGraph(holder, analysis, (seq) => this.goToSeq(seq)));
    }
    this.cursor.annotate(analysis);
  }

  #draw() {
    const { stop } = this.cursor;
    const { event, frame } = stop;
    this.screen.draw(this.#withBest(sceneAt(stop, this.rules), stop));
    this.screen.standing({ score: frame.score, game: frame.game, seat: event.seat });
    this.screen.root.dataset.seq = event.seq;
    this.#describe(stop);
    this.listing.pointAt(event.seq);
    for (const graph of this.#graphs) graph.pointAt(event.seq);
    showIds(this.screen.matchId, frame);
  }

  #withBest(scene, { event, decisions }) {
    const better = decisions.find(({ kind, loss }) => kind === "checker" && loss > 0);
    byId("show-best").disabled = !better;
    byId("show-best").setAttribute("aria-pressed", Boolean(better) && this.#showingBest);
    if (!better) return scene;
    const played = { seat: event.seat, steps: event.steps, kind: better.mark ? "faulty" : "played" };
    return {
      ...scene,
      arrows: this.#showingBest ? [played, { ...played, steps: better.best_steps, kind: "best" }] : [played],
    };
  }

  #describe({ event, dice, decisions, roll }) {
    const { names } = this.screen;
    const who = Number.isInteger(event.seat) && !RULINGS.includes(event.type) ? `${names[event.seat]}: ` : "";
    const words = `${who}${dice ? `${diceText(dice)}, ` : ""}${note(event, names)}`;
    byId("status").replaceChildren(words, html("br"), verdict(decisions, roll));
    byId("status").lastChild.append(gameReason(event));
  }
}
