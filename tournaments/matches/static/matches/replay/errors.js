// Lists each player's errors, the largest first.

import { decimal, fill, gettext } from "../../site/texts.js";
import { html } from "../page/dom.js";
import { FAULTS } from "./analysis.js";
import { choiceInWords } from "./choices.js";

/** @import { Decision } from "./types.js" */

/**
 * @param {Decision} decision
 * @param {(seq: number) => void} go
 */
function item({ seq, game, played, best, loss, mark }, go) {
  const choices = { played: choiceInWords(played), best: choiceInWords(best) };
  const button = html(
    "button",
    { type: "button" },
    html("b", { class: mark }, `${mark && FAULTS[mark]} −${decimal(loss, 3)}`),
    html("span", { class: "muted" }, fill(gettext("Game %(number)s"), { number: game })),
    html("span", {}, fill(gettext("Played %(played)s. Best: %(best)s."), choices)),
  );
  button.addEventListener("click", () => go(seq));
  return html("li", {}, button);
}

/**
 * Fills each `[data-errors=SEAT]`, which holds a list and a sentence for when there are none.
 * @param {Decision[]} decisions
 * @param {(seq: number) => void} go
 */
export function listErrors(decisions, go) {
  const faults = decisions.filter(({ mark }) => mark).sort((a, b) => b.loss - a.loss);
  for (const holder of document.querySelectorAll("[data-errors]")) {
    const own = faults.filter(({ seat }) => String(seat) === holder.getAttribute("data-errors"));
    holder.querySelector("ol")?.replaceChildren(...own.map((decision) => item(decision, go)));
    holder.querySelector("p")?.toggleAttribute("hidden", own.length > 0);
  }
}
