// A slow match has hours for each move and no reserve, so its clock shows all that is left as one figure.

const HOUR = 3600;

/**
 * @param {{delay: number, running: number | null}} clock
 * @param {number} seat
 * @param {{delay: number, reserve: number}} left In seconds.
 */
export function asShown(clock, seat, left) {
  if (clock.delay < HOUR) return left;
  return { delay: 0, reserve: left.reserve + (clock.running === seat ? left.delay : clock.delay) };
}
