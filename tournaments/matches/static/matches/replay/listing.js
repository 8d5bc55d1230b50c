// The replay's score sheet: the lines of the game on show, between the headings of the others.

import { html } from "../page/dom.js";
import { lineItem } from "../page/moves.js";
import { FAULTS, SIGNS } from "./analysis.js";

/** @import { Decision, GameStart, LogEvent } from "./types.js" */
/** @typedef {{event: LogEvent, dice: number[] | null, decisions: Decision[]}} Line */

export class Listing {
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {HTMLElement} list
   * @param {string[]} names
   * @param {(seq: number) => void} go
   */
  constructor(list, names, go) {
    this.list = list;
    this.names = names;
    this.go = go;
    new ResizeObserver(() => this.#scroll()).observe(list);
  }

  /**
   * @param {Line[]} stops
   * @param {GameStart[]} others
   */
  fill(stops, others) {
    const headings = others.map((event) => ({ event, dice: null, decisions: [] }));
    const lines = [...stops, ...headings].sort((a, b) => a.event.seq - b.event.seq);
    this.#buttons.clear();
    this.list.replaceChildren(...lines.map((line) => this.#item(line)));
  }

  /** @param {Line} line */
  #item(line) {
    const item = lineItem(line, this.names, "button");
    const button = item.firstChild;
    button.tabIndex = -1;
    button.addEventListener("click", () => this.go(line.event.seq));
    for (const { mark } of line.decisions) {
      if (mark) button.append(html("span", { class: `mark ${mark}`, title: FAULTS[mark] }, SIGNS[mark]));
    }
    this.#buttons.set(line.event.seq, button);
    return item;
  }

  /** @param {number} seq */
  pointAt(seq) {
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#buttons.get(seq);
    this.#current?.setAttribute("aria-current", "step");
    this.#scroll();
  }

  /** Scrolls the list, and not the page. */
  #scroll() {
    if (this.#current) this.list.scrollTop = this.#current.offsetTop - this.list.clientHeight / 2;
  }
}
