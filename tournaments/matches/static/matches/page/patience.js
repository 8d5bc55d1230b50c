// Gives up on a request that takes too long.

/**
 * A signal that aborts after a while. Safari 15 has no function for this.
 * @param {number} milliseconds
 */
export function abortAfter(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}
