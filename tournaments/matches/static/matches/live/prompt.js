// Says what the match is waiting for, and shows the buttons for what the server allows.

import { byId, setText } from "../page/dom.js";
import { GAMES } from "../page/games.js";
import { WINS, diceText, matchResult } from "../page/words.js";
import { arm } from "./arming.js";

function moment(date) {
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { timeStyle: "short", ...(!today && { dateStyle: "medium" }) });
}

function beforePlay(match, names) {
  if (match.players.includes(null)) return "Waiting for a friend to join";
  const limit = match.deadline ? `. Due by ${moment(new Date(match.deadline))}` : "";
  if (match.legal_actions.includes("ready")) return `Press Ready to begin${limit}`;
  return `Waiting for ${names.filter((_, seat) => !match.ready[seat]).join(" and ")} to be ready${limit}`;
}

function ownTurn({ game, seats, to_act: seat }, names, draft) {
  const other = names[1 - seat];
  const to = (deed) => (seats.length === 2 ? `${names[seat]} to ${deed}` : `Your turn to ${deed}`);
  if (game.phase === "cube") return `${other} doubles to ${game.cube.value * 2}. Take or drop?`;
  if (game.phase === "resignation") return `${other} offers to resign ${WINS[game.offer]}`;
  if (game.phase === "name_double") return to("name a double");
  if (game.phase === "roll") return to("roll or double");
  if (!draft?.play) return to(`play ${diceText(game.dice)}`);
  return draft.dice.some(({ state }) => state === "dropped")
    ? "No more can be played"
    : "End your turn, or undo";
}

function otherTurn({ game, to_act: seat, bot_error: failed }, names) {
  if (failed) return `${names[seat]} has failed to move, and will be tried again`;
  if (game.phase === "resignation") {
    return `${names[1 - seat]} offers to resign ${WINS[game.offer]}. ${names[seat]} to accept or reject`;
  }
  const deeds = { cube: "take or drop", name_double: "name a double" };
  return `${names[seat]} to ${deeds[game.phase] ?? game.phase}`;
}

export function situation(match, names, draft) {
  const unplayed = match.kind !== "event" && match.ready.includes(false);
  if (match.status === "finished") return matchResult({ ...match, unplayed }, names);
  if (match.paused) return "The director has paused the match";
  if (match.status === "waiting") return beforePlay(match, names);
  return match.seats.includes(match.to_act) ? ownTurn(match, names, draft) : otherTurn(match, names);
}

/** An element with data-when="ACTION" is shown only while that action is open. */
export function showButtons(open, draft) {
  for (const element of document.querySelectorAll("[data-when]")) {
    const shown = open.includes(element.dataset.when);
    if (shown && element.hidden && element.matches("[data-action], [data-sends]")) arm(element);
    element.hidden = !shown;
  }
  byId("undo").disabled = !draft?.steps.length;
  byId("end-turn").disabled = !draft?.play;
}

export function showResignations({ game }) {
  for (const button of document.querySelectorAll('[data-action="resign"]')) {
    button.hidden = Number(button.dataset.value) > GAMES[game.variant].best_win;
  }
}

export function tell(text, problem = false) {
  setText(byId("status"), text);
  byId("status").classList.toggle("problem", problem);
}
