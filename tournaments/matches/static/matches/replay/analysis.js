// Fetches the analysis of a match, and puts it into words and a table.

import { allOf, decimal, fill, gettext } from "../../site/texts.js";
import { Refusal, get } from "../page/api.js";
import { byId, html, setText, wait } from "../page/dom.js";
import { choiceInWords } from "./choices.js";

const FIRST_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 15_000;

export const SIGNS = { doubtful: "?!", error: "?", blunder: "??" };
export const FAULTS = { doubtful: gettext("Doubtful"), error: gettext("Error"), blunder: gettext("Blunder") };

const signed = (value) => (value > 0 ? "+" : "") + decimal(value, 2).replace("-", "−");
const FIGURES = [
  [gettext("Performance rating (PR)"), "pr", (value) => decimal(value, 1)],
  [gettext("Checker play PR"), "checker_pr", (value) => decimal(value, 1)],
  [gettext("Cube PR"), "cube_pr", (value) => decimal(value, 1)],
  [gettext("Decisions"), "decisions", String],
  [gettext("Checker errors"), "checker_errors", String],
  [gettext("Cube errors"), "cube_errors", String],
  [gettext("Blunders"), "blunders", String],
  [gettext("Luck, in equity"), "luck", signed],
];

/** Resolves when a worker has rated the match, or to null if there will be no analysis. */
export async function awaitAnalysis(matchId) {
  for (let pause = FIRST_WAIT_MS; ; pause = Math.min(pause * 1.3, LONGEST_WAIT_MS)) {
    const answer = await get(`matches/${matchId}/analysis/`).catch((error) => error);
    if (answer.status === "done") return answer;
    if (answer instanceof Refusal || answer.status === "failed") {
      setText(byId("analysis-status"), answer.message ?? gettext("This match could not be analysed."));
      return null;
    }
    await wait(pause);
  }
}

function judge({ name, own, depth }) {
  const words = own ? gettext("%(name)s's own network, %(depth)s-ply") : gettext("%(name)s, %(depth)s-ply");
  return fill(words, { name, depth });
}

export function showSummary({ seats, engines }) {
  const row = ([label, key, write]) => {
    const cells = seats.map((seat) =>
      html("td", { class: "num" }, seat[key] === null ? "–" : write(seat[key])),
    );
    return html("tr", {}, html("th", { scope: "row" }, label), ...cells);
  };
  byId("summary").tBodies[0].replaceChildren(...FIGURES.map(row));
  byId("analysis-figures").hidden = false;
  const judges = allOf(engines.map(judge));
  const judged = fill(gettext("Judged by %(judges)s."), { judges });
  setText(byId("analysis-status"), judges ? judged : gettext("There was nothing to judge."));
}

/** What the analysis says of one stop: its decisions, and the luck of its roll. */
export function verdict(decisions, roll) {
  const faults = decisions.filter(({ mark }) => mark);
  const parts = faults.map(({ mark, loss, best }) =>
    html(
      "span",
      {},
      html("b", { class: mark }, `${FAULTS[mark]} (−${decimal(loss, 3)}).`),
      " ",
      fill(gettext("Best: %(best)s."), { best: choiceInWords(best) }),
      " ",
    ),
  );
  const last = decisions.at(-1);
  if (last && faults.length === 0) {
    const close = fill(gettext("Close (−%(loss)s)."), { loss: decimal(last.loss, 3) });
    parts.push(last.loss > 0 ? close : gettext("Best."), " ");
  }
  if (roll) parts.push(html("span", { class: "muted" }, fill(gettext("Luck %(luck)s"), { luck: signed(roll.luck) })));
  return html("span", { class: "verdict" }, ...parts);
}
