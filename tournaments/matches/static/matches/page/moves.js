// The list of moves, in two columns like a score sheet.

import { html } from "./dom.js";
import { RULINGS, diceText, note } from "./words.js";

const PLAYS = ["move", "pass", "position_set"];
const SEATED = [...PLAYS, "no_double", "double", "take", "drop", "resign", "accept", "reject"];
const LISTED = [...SEATED, "game_started", "game_over", "match_over", ...RULINGS];

/**
 * Groups a log into the lines of a score sheet. A line is its last event, with the dice that were
 * played and the `seqs` of the events that led up to it.
 */
export function lines(events) {
  const found = [];
  let dice = null;
  let seqs = [];
  for (const event of events) {
    seqs.push(event.seq);
    if (event.type === "roll" || event.type === "opening_roll") dice = event.dice;
    if (event.type === "name_double") dice = [event.die, event.die];
    if (!LISTED.includes(event.type)) continue;
    const unplayed = event.type === "match_over" && found.length === 0;
    found.push({ event: { ...event, unplayed }, seqs, dice: PLAYS.includes(event.type) ? dice : null });
    seqs = [];
  }
  return found;
}

/** A line's list item. `tag` is the element that holds its words. */
export function lineItem({ event, dice }, names, tag = "span") {
  const seated = SEATED.includes(event.type);
  const who = seated ? html("span", { class: "visually-hidden" }, `${names[event.seat]}: `) : "";
  const words = html(tag, {}, who, dice ? html("b", {}, diceText(dice)) : "", note(event, names));
  return html("li", { class: seated ? `seat-${event.seat}` : event.type }, words);
}
