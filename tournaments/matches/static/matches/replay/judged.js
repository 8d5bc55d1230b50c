// Gives each stop of a game what the analysis says of it.

/** @import { Analysis, Decision, Frame, Stop } from "./types.js" */

/**
 * Not doubling leaves no event of its own, so the analysis files it under the roll.
 * @param {Decision} decision
 */
const isNoDouble = ({ kind, played }) => kind === "double" && played === "no double";

/**
 * A missed double gets a stop of its own before the roll, apart from the play that followed.
 * @param {Stop[]} stops
 * @param {Frame[]} frames
 * @param {Analysis | null} analysis
 */
export function judged(stops, frames, analysis) {
  const [first, last] = [frames[0].event.seq, frames[frames.length - 1].event.seq];
  const decisions = analysis?.decisions.filter(({ seq }) => seq >= first && seq <= last) ?? [];
  const rolls = analysis?.rolls.filter(({ seq }) => seq >= first && seq <= last) ?? [];

  /** @param {Decision} decision */
  const missedDouble = (decision) => ({
    event: { type: "no_double", seq: decision.seq, seat: decision.seat },
    dice: null,
    frame: frames[decision.seq - first - 1],
    decisions: [decision],
    roll: null,
  });

  return stops.flatMap((stop) => {
    const own = decisions.filter(({ seq }) => stop.seqs.includes(seq));
    const roll = stop.dice && rolls.findLast(({ seq }) => stop.seqs.includes(seq));
    return [
      ...own.filter((each) => isNoDouble(each) && each.mark).map(missedDouble),
      { ...stop, decisions: own.filter((each) => !isNoDouble(each)), roll },
    ];
  });
}
