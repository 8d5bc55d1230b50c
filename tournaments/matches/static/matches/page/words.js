// What happened in a match, in words.

import { duration } from "./duration.js";
import { GAMES } from "./games.js";

export const WINS = { 1: "a single game", 2: "a gammon", 3: "a backgammon" };

/** These name the seat that gains by them, which did nothing itself. */
export const RULINGS = ["penalty", "add_time"];

const HOW = {
  dropped: "The double was dropped.",
  resigned: "The game was resigned.",
  mother: "The mother checker is pinned.",
  both_mothers: "Both mother checkers are pinned.",
  blocked: "Neither side can move.",
};

const ENDINGS = {
  forfeit: " by forfeit",
  time: " on time",
  absent: " by the opponent's absence",
  ruling: " by the director's ruling",
};
const UNDECIDED = {
  forfeit: "The match was called off",
  absent: "The match was abandoned",
  void: "The match was voided",
};

const points = (number) => `${number} point${number === 1 ? "" : "s"}`;
export const diceText = (dice) => `${Math.max(...dice)}-${Math.min(...dice)}`;

export function gameTitle({ number, variant }) {
  return Object.keys(GAMES).length > 1 ? `Game ${number}: ${GAMES[variant].name}` : `Game ${number}`;
}

export function gameResult({ winner, points: won, value }, names) {
  if (winner === null) return "The game is drawn";
  return `${names[winner]} wins ${value > 1 ? `${WINS[value]}, ` : ""}${points(won)}`;
}

export const gameReason = ({ how }) => HOW[how] ?? "";

export function matchResult({ winner, ending, score, unplayed }, names) {
  if (unplayed && ending === "forfeit" && winner !== null) return `${names[1 - winner]} called the match off`;
  if (winner === null) return UNDECIDED[ending] ?? `No winner: the score is ${score.join("–")}`;
  return `${names[winner]} wins${ENDINGS[ending] ?? ` ${score[winner]}–${score[1 - winner]}`}`;
}

const NOTES = {
  move: ({ play }) => play,
  pass: () => "No move",
  position_set: () => "Irregular play",
  double: () => "Doubles",
  no_double: () => "No double",
  take: () => "Takes",
  drop: () => "Drops",
  resign: ({ value }) => `Resigns ${WINS[value]}`,
  accept: () => "Accepts",
  reject: () => "Rejects",
  game_started: (event) => gameTitle(event) + (event.crawford ? " (Crawford)" : ""),
  game_over: gameResult,
  match_over: matchResult,
  penalty: (event, names) => `${names[event.seat]} is awarded ${points(event.points)}`,
  add_time: ({ seat, seconds }, names) => `${names[seat]} gets ${duration(seconds)} more`,
};

/** An event as a score sheet has it. */
export const note = (event, names) => NOTES[event.type]?.(event, names) ?? "";

function spokenStep({ from, to, hit }) {
  return `${from === 25 ? "bar" : from} ${to === 0 ? "off" : `to ${to}`}${hit ? ", hitting" : ""}`;
}

export const spokenSteps = (steps) => steps.map(spokenStep).join(", ");

const DEEDS = {
  roll: ({ dice }) => `rolls ${dice[0]} and ${dice[1]}`,
  move: ({ steps }) => `moves ${spokenSteps(steps)}`,
  pass: () => "cannot move",
  name_double: ({ die }) => `names double ${die}`,
};

/** An event as a screen reader should say it, or nothing. */
export function spoken(event, names) {
  const { type, seat, dice } = event;
  if (type === "opening_roll") return `${names[0]} rolls ${dice[0]}, ${names[1]} rolls ${dice[1]}.`;
  if (type in DEEDS) return `${names[seat]} ${DEEDS[type](event)}.`;
  const words = note(event, names);
  if (!words) return "";
  return Number.isInteger(seat) && !RULINGS.includes(type)
    ? `${names[seat]} ${words.toLowerCase()}.`
    : `${words}.`;
}

function side({ points: counts, bar, off, waiting, pinned }) {
  const held = counts.map(
    (n, index) => n && `${n} on ${index + 1}${pinned.includes(index + 1) ? ", pinned" : ""}`,
  );
  const parts = [
    bar && `${bar} on the bar`,
    waiting && `${waiting} waiting`,
    ...held.reverse(),
    off && `${off} off`,
  ];
  return parts.filter(Boolean).join("; ");
}

export function spokenPosition(position, names) {
  return `${position.map((each, seat) => `${names[seat]} has ${side(each)}.`).join(" ")} Each in their own numbers.`;
}
