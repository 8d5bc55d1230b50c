// Which checker a number key moves when none has been chosen.

/**
 * The point furthest from home from which this die can be played.
 * @param {import("./draft.js").Draft} draft
 * @param {number} die
 * @returns {number | undefined}
 */
export const rearmostFor = (draft, die) => draft.sources.find((point) => draft.step(point, die));
