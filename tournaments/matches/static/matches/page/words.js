// What happened in a match, in words.

import { fill, gettext, ngettext } from "../../site/texts.js";
import { duration } from "./duration.js";
import { GAMES } from "./games.js";

/** These name the seat that gains by them, which did nothing itself. */
export const RULINGS = ["penalty", "add_time"];

const HOW = {
  dropped: gettext("The double was dropped."),
  resigned: gettext("The game was resigned."),
  mother: gettext("The mother checker is pinned."),
  both_mothers: gettext("Both mother checkers are pinned."),
  blocked: gettext("Neither side can move."),
};

const WINS = {
  1: gettext("%(name)s wins %(points)s"),
  2: gettext("%(name)s wins a gammon, %(points)s"),
  3: gettext("%(name)s wins a backgammon, %(points)s"),
};
const ENDINGS = {
  forfeit: gettext("%(name)s wins by forfeit"),
  time: gettext("%(name)s wins on time"),
  absent: gettext("%(name)s wins by the opponent's absence"),
  ruling: gettext("%(name)s wins by the director's ruling"),
};
const UNDECIDED = {
  forfeit: gettext("The match was called off"),
  absent: gettext("The match was abandoned"),
  void: gettext("The match was voided"),
};

const points = (count) => fill(ngettext("%(count)s point", "%(count)s points", count), { count });
export const diceText = (dice) => `${Math.max(...dice)}-${Math.min(...dice)}`;

export function gameTitle({ number, variant }) {
  const game = fill(gettext("Game %(number)s"), { number });
  return Object.keys(GAMES).length > 1 ? `${game}: ${GAMES[variant].name}` : game;
}

export function gameResult({ winner, points: won, value }, names) {
  if (winner === null) return gettext("The game is drawn");
  return fill(WINS[value] ?? WINS[1], { name: names[winner], points: points(won) });
}

export const gameReason = ({ how }) => HOW[how] ?? "";

export function matchResult({ winner, ending, score, unplayed }, names) {
  if (winner === null) {
    return UNDECIDED[ending] ?? fill(gettext("No winner: the score is %(score)s"), { score: score.join("–") });
  }
  if (unplayed && ending === "forfeit") {
    return fill(gettext("%(name)s called the match off"), { name: names[1 - winner] });
  }
  const words = ENDINGS[ending] ?? gettext("%(name)s wins %(won)s–%(lost)s");
  return fill(words, { name: names[winner], won: score[winner], lost: score[1 - winner] });
}

const RESIGNATIONS = {
  1: gettext("Resigns a single game"),
  2: gettext("Resigns a gammon"),
  3: gettext("Resigns a backgammon"),
};
const NOTES = {
  move: ({ play }) => play,
  pass: () => gettext("No move"),
  position_set: () => gettext("Irregular play"),
  double: () => gettext("Doubles"),
  no_double: () => gettext("No double"),
  take: () => gettext("Takes"),
  drop: () => gettext("Drops"),
  resign: ({ value }) => RESIGNATIONS[value],
  accept: () => gettext("Accepts"),
  reject: () => gettext("Rejects"),
  game_started: (event) =>
    event.crawford ? fill(gettext("%(game)s (Crawford)"), { game: gameTitle(event) }) : gameTitle(event),
  game_over: gameResult,
  match_over: matchResult,
  penalty: (event, names) =>
    fill(gettext("%(name)s is awarded %(points)s"), { name: names[event.seat], points: points(event.points) }),
  add_time: ({ seat, seconds }, names) =>
    fill(gettext("%(name)s gets %(time)s more"), { name: names[seat], time: duration(seconds) }),
};

/** An event as a score sheet has it. */
export const note = (event, names) => NOTES[event.type]?.(event, names) ?? "";

function spokenStep({ from, to, hit }) {
  const words = to === 0 ? gettext("%(from)s off") : gettext("%(from)s to %(to)s");
  const step = fill(words, { from: from === 25 ? gettext("bar") : from, to });
  return hit ? fill(gettext("%(step)s, hitting"), { step }) : step;
}

export const spokenSteps = (steps) => steps.map(spokenStep).join(", ");

const DEEDS = {
  opening_roll: gettext("%(name)s rolls %(first)s, %(other)s rolls %(second)s."),
  roll: gettext("%(name)s rolls %(first)s and %(second)s."),
  move: gettext("%(name)s moves %(steps)s."),
  pass: gettext("%(name)s cannot move."),
  name_double: gettext("%(name)s names double %(die)s."),
  position_set: gettext("%(name)s makes an irregular play."),
  double: gettext("%(name)s doubles."),
  no_double: gettext("%(name)s does not double."),
  take: gettext("%(name)s takes."),
  drop: gettext("%(name)s drops."),
  accept: gettext("%(name)s accepts."),
  reject: gettext("%(name)s rejects."),
};
const SPOKEN_RESIGNATIONS = {
  1: gettext("%(name)s resigns a single game."),
  2: gettext("%(name)s resigns a gammon."),
  3: gettext("%(name)s resigns a backgammon."),
};

/** An event as a screen reader should say it, or nothing. */
export function spoken(event, names) {
  const { type, seat = 0, dice = [], steps = [], die, value } = event;
  const deed = type === "resign" ? SPOKEN_RESIGNATIONS[value] : DEEDS[type];
  const [first, second] = dice;
  if (deed) return fill(deed, { name: names[seat], other: names[1], first, second, die, steps: spokenSteps(steps) });
  const words = note(event, names);
  return words && `${words}.`;
}

function side({ points: counts, bar, off, waiting, pinned }) {
  const held = counts.map((count, index) => {
    const isPinned = pinned.includes(index + 1);
    const words = isPinned ? gettext("%(count)s on %(point)s, pinned") : gettext("%(count)s on %(point)s");
    return count && fill(words, { count, point: index + 1 });
  });
  const parts = [
    bar && fill(gettext("%(count)s on the bar"), { count: bar }),
    waiting && fill(gettext("%(count)s waiting"), { count: waiting }),
    ...held.reverse(),
    off && fill(gettext("%(count)s off"), { count: off }),
  ];
  return parts.filter(Boolean).join("; ");
}

export function spokenPosition(position, names) {
  const words = gettext("%(name)s has %(checkers)s.");
  const sides = position.map((each, seat) => fill(words, { name: names[seat], checkers: side(each) }));
  return [...sides, gettext("Each in their own numbers.")].join(" ");
}
