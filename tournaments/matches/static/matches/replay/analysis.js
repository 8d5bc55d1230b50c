// Fetches the analysis of a match, and puts it into words and a table.

import { Refusal, get } from "../page/api.js";
import { byId, html, setText, wait } from "../page/dom.js";

const FIRST_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 15_000;

export const SIGNS = { doubtful: "?!", error: "?", blunder: "??" };
export const FAULTS = { doubtful: "Doubtful", error: "Error", blunder: "Blunder" };

const signed = (value) => (value > 0 ? "+" : "") + value.toFixed(2).replace("-", "−");
const FIGURES = [
  ["Performance rating (PR)", "pr", (value) => value.toFixed(1)],
  ["Checker play PR", "checker_pr", (value) => value.toFixed(1)],
  ["Cube PR", "cube_pr", (value) => value.toFixed(1)],
  ["Decisions", "decisions", String],
  ["Checker errors", "checker_errors", String],
  ["Cube errors", "cube_errors", String],
  ["Blunders", "blunders", String],
  ["Luck, in equity", "luck", signed],
];

/** Resolves when a worker has rated the match, or to null if there will be no analysis. */
export async function awaitAnalysis(matchId) {
  for (let pause = FIRST_WAIT_MS; ; pause = Math.min(pause * 1.3, LONGEST_WAIT_MS)) {
    const answer = await get(`matches/${matchId}/analysis/`).catch((error) => error);
    if (answer.status === "done") return answer;
    if (answer instanceof Refusal || answer.status === "failed") {
      setText(byId("analysis-status"), answer.message ?? "This match could not be analysed.");
      return null;
    }
    await wait(pause);
  }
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
  const judges = engines.map(({ label }) => label).join(" and ");
  setText(byId("analysis-status"), judges ? `Judged by ${judges}.` : "There was nothing to judge.");
}

/** What the analysis says of one stop: its decisions, and the luck of its roll. */
export function verdict(decisions, roll) {
  const faults = decisions.filter(({ mark }) => mark);
  const parts = faults.map(({ mark, loss, best }) =>
    html(
      "span",
      {},
      html("b", { class: mark }, `${FAULTS[mark]} (−${loss.toFixed(3)}).`),
      ` Best: ${best}. `,
    ),
  );
  const last = decisions.at(-1);
  if (last && faults.length === 0)
    parts.push(last.loss > 0 ? `Close (−${last.loss.toFixed(3)}). ` : "Best. ");
  if (roll) parts.push(html("span", { class: "muted" }, `Luck ${signed(roll.luck)}`));
  return html("span", { class: "verdict" }, ...parts);
}
