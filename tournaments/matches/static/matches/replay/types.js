// The shapes that the replay's typed scripts share. Only the type checker reads this file.

/** @typedef {{seq: number, type: string, seat?: number}} LogEvent */
/** @typedef {LogEvent & {number: number}} GameStart */
/** @typedef {{event: LogEvent}} Frame */

/**
 * @typedef {object} Decision
 * @property {number} seq
 * @property {number} game
 * @property {number} seat
 * @property {"checker" | "double" | "take"} kind
 * @property {string} played
 * @property {string} best
 * @property {number} loss
 * @property {"" | "doubtful" | "error" | "blunder"} mark
 */

/** @typedef {{seq: number, luck: number}} Roll */
/** @typedef {{decisions: Decision[], rolls: Roll[]}} Analysis */

/**
 * A line of the score sheet. `seqs` are the events that led up to it, and `frame` is what the board shows.
 * @typedef {{event: LogEvent, seqs: number[], dice: number[] | null, frame: Frame}} Stop
 */

export {};
