// Says what the match is waiting for, and shows the buttons for what the server allows.

import { allOf, fill, gettext, language } from "../../site/texts.js";
import { byId, setText } from "../page/dom.js";
import { GAMES } from "../page/games.js";
import { diceText, matchResult } from "../page/words.js";
import { arm } from "./arming.js";

function moment(date) {
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language, { timeStyle: "short", ...(!today && { dateStyle: "medium" }) });
}

const OWN_DEEDS = {
  name_double: gettext("Your turn to name a double"),
  roll: gettext("Your turn to roll or double"),
  move: gettext("Your turn to play %(dice)s"),
};
const DEEDS_ON_ONE_SCREEN = {
  name_double: gettext("%(name)s to name a double"),
  roll: gettext("%(name)s to roll or double"),
  move: gettext("%(name)s to play %(dice)s"),
};
const OTHERS_DEEDS = {
  name_double: DEEDS_ON_ONE_SCREEN.name_double,
  roll: gettext("%(name)s to roll"),
  move: gettext("%(name)s to move"),
  cube: gettext("%(name)s to take or drop"),
  resignation: gettext("%(offer)s. %(name)s to accept or reject"),
};
const OFFERS = {
  1: gettext("%(name)s offers to resign a single game"),
  2: gettext("%(name)s offers to resign a gammon"),
  3: gettext("%(name)s offers to resign a backgammon"),
};

function beforePlay(match, names) {
  if (match.players.includes(null)) return gettext("Waiting for a friend to join");
  const absent = allOf(names.filter((_, seat) => !match.ready[seat]));
  const waiting = match.legal_actions.includes("ready")
    ? gettext("Press Ready to begin")
    : fill(gettext("Waiting for %(names)s to be ready"), { names: absent });
  if (!match.deadline) return waiting;
  return fill(gettext("%(waiting)s. Due by %(time)s"), { waiting, time: moment(new Date(match.deadline)) });
}

function ownTurn({ game, seats, to_act: seat }, names, draft) {
  const name = names[1 - seat];
  if (game.phase === "cube") {
    return fill(gettext("%(name)s doubles to %(value)s. Take or drop?"), { name, value: game.cube.value * 2 });
  }
  if (game.phase === "resignation") return fill(OFFERS[game.offer], { name });
  if (game.phase !== "move" || !draft?.play) {
    const deeds = seats.length === 2 ? DEEDS_ON_ONE_SCREEN : OWN_DEEDS;
    return fill(deeds[game.phase], { name: names[seat], dice: game.dice && diceText(game.dice) });
  }
  return draft.dice.some(({ state }) => state === "dropped")
    ? gettext("No more can be played")
    : gettext("End your turn, or undo");
}

function otherTurn({ game, to_act: seat, bot_error: failed }, names) {
  const name = names[seat];
  if (failed) return fill(gettext("%(name)s has failed to move, and will be tried again"), { name });
  const offer = game.phase === "resignation" && fill(OFFERS[game.offer], { name: names[1 - seat] });
  return fill(OTHERS_DEEDS[game.phase], { name, offer });
}

export function situation(match, names, draft) {
  const unplayed = match.kind !== "event" && match.ready.includes(false);
  if (match.status === "finished") return matchResult({ ...match, unplayed }, names);
  if (match.paused) return gettext("The director has paused the match");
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
