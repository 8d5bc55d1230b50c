// Steps through a finished match.

import { byId, html } from "../page/dom.js";
import { lineItem } from "../page/moves.js";
import { sound } from "../page/sound.js";
import { diceText, gameReason, note } from "../page/words.js";
import { SIGNS, verdict } from "./analysis.js";
import { ChancesGraph } from "./chances.js";
import { showIds } from "./ids.js";
import { sceneAt, stopsOf } from "./stops.js";

export class Replay {
  index = 0;
  #showingBest = true;
  #graphs = [];

  constructor(screen, rules, frames) {
    this.screen = screen;
    this.rules = rules;
    this.stops = stopsOf(frames).map((stop, index) => {
      const item = lineItem(stop, screen.names, "button");
      item.firstChild.tabIndex = -1;
      item.firstChild.addEventListener("click", () => this.go(index));
      return { ...stop, button: item.firstChild, decisions: [], roll: null };
    });
    byId("moves").append(...this.stops.map(({ button }) => button.parentNode));
    new ResizeObserver(() => this.#follow()).observe(byId("moves"));
  }

  go(index) {
    const bounded = Math.max(0, Math.min(index, this.stops.length - 1));
    if (bounded === this.index + 1 && this.stops[this.index].event.steps) sound("checker");
    this.stops[this.index].button.removeAttribute("aria-current");
    this.index = bounded;
    this.#draw();
  }

  goToSeq(seq) {
    const index = this.stops.findIndex(({ event }) => event.seq >= seq);
    this.go(index < 0 ? Infinity : index);
  }

  /** Goes round to the first after the last. */
  nextError() {
    const faulty = this.stops.flatMap((stop, index) =>
      stop.decisions.some(({ mark }) => mark) ? [index] : [],
    );
    this.go(faulty.find((index) => index > this.index) ?? faulty[0]);
  }

  toggleBest() {
    this.#showingBest = !this.#showingBest;
    this.#draw();
  }

  annotate(analysis) {
    const stopOf = new Map(this.stops.flatMap((stop) => stop.seqs.map((seq) => [seq, stop])));
    for (const roll of analysis.rolls) if (stopOf.has(roll.seq)) stopOf.get(roll.seq).roll = roll;
    for (const decision of analysis.decisions) {
      const { mark, seq } = decision;
      const stop = stopOf.get(seq);
      stop?.decisions.push(decision);
      if (mark) stop?.button.append(html("span", { class: `mark ${mark}`, title: mark }, SIGNS[mark]));
    }
    byId("next-error").disabled = !analysis.decisions.some(({ mark }) => mark);
    if (analysis.graph.length > 1) {
      const holders = [...document.querySelectorAll("[data-chances]")];
      this.#graphs = holders.map((holder) => new ChancesGraph(holder, analysis, (seq) => this.goToSeq(seq)));
    }
    this.#draw();
  }

  #draw() {
    const stop = this.stops[this.index];
    const { event, frame } = stop;
    this.screen.draw(this.#withBest(sceneAt(stop, this.rules), stop));
    this.screen.standing({ score: frame.score, game: frame.game, seat: event.seat });
    this.screen.root.dataset.seq = event.seq;
    this.#describe(stop);
    this.#follow();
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
    const who = Number.isInteger(event.seat) && event.type !== "penalty" ? `${names[event.seat]}: ` : "";
    const words = `${who}${dice ? `${diceText(dice)}, ` : ""}${note(event, names)}`;
    byId("status").replaceChildren(words, html("br"), verdict(decisions, roll));
    byId("status").lastChild.append(gameReason(event));
  }

  /** Scrolls the list, and not the page, to the present line. */
  #follow() {
    const { button } = this.stops[this.index];
    const list = byId("moves");
    button.setAttribute("aria-current", "step");
    list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }
}
