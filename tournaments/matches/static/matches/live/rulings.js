// Says what a director, or the site itself, has done to the score or a clock.

import { fill, gettext } from "../../site/texts.js";
import { note } from "../page/words.js";

/** @typedef {{type: string, seat?: number, points?: number, milliseconds?: number}} LogEvent */

/** A ruling stays on show until each side has had a turn in which to read it. */
const TURNS_SHOWN = 2;
const MOST_SHOWN = 2;
/** A shorter outage is a restart, which nobody noticed. */
const NOTICEABLE_MS = 10_000;

/**
 * @param {LogEvent} event
 * @param {LogEvent | undefined} previous
 * @param {string[]} names
 */
function sentence(event, previous, names) {
  const words = note(event, names);
  if (event.type === "add_time") return fill(gettext("The director adds time: %(ruling)s."), { ruling: words });
  if (event.type === "penalty") {
    const late = previous?.type === "late" && previous.seat !== undefined ? names[previous.seat] : "";
    const text = late ? gettext("%(name)s is late: %(ruling)s.") : gettext("A penalty by the director: %(ruling)s.");
    return fill(text, { name: late, ruling: words });
  }
  const wasDown = event.type === "outage" && (event.milliseconds ?? 0) >= NOTICEABLE_MS;
  return wasDown ? gettext("The site was down, and that time has been given back.") : "";
}

export class Rulings {
  /** @type {{words: string, turn: number}[]} */
  #made = [];
  #turns = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * @param {LogEvent[]} events The next in the log.
   * @param {string[]} names
   */
  add(events, names) {
    events.forEach((event, index) => {
      if (event.type === "move") this.#turns += 1;
      const words = sentence(event, events[index - 1], names);
      if (words) this.#made.push({ words, turn: this.#turns });
    });
    this.#made = this.#made.filter(({ turn }) => this.#turns - turn < TURNS_SHOWN).slice(-MOST_SHOWN);
    this.element.textContent = this.#made.map(({ words }) => words).join(" ");
  }
}
