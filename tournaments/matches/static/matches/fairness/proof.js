// Recomputes a match's dice from its secret, by the recipe on the rules page.

import { fromHex, hmac, sha256, toHex } from "./sha256.js";

/** The largest multiple of six that a byte can count to. Higher bytes would favour the low faces. */
const FAIR_BYTES = 252;

export function roll(secret, seeds, number) {
  const dice = [];
  for (let block = 0; dice.length < 2; block++) {
    const message = new TextEncoder().encode(`${seeds[0] ?? ""}:${seeds[1] ?? ""}:${number}:${block}`);
    for (const byte of hmac(fromHex(secret), message)) if (byte < FAIR_BYTES) dice.push((byte % 6) + 1);
  }
  return dice.slice(0, 2);
}

/** Checks the rolls in the match's log, which are the ones that were played, not a list of claims. */
export function prove({ secret, commitment, seeds }, events, receipt) {
  const rolls = events
    .filter(({ type }) => type === "roll" || type === "opening_roll")
    .map(({ dice }, number) => {
      const computed = roll(secret, seeds, number);
      return { played: dice, computed, same: String(dice) === String(computed) };
    });
  const sealed = toHex(sha256(fromHex(secret))) === commitment;
  const witnessed = receipt ? receipt.commitment === commitment && seeds.includes(receipt.seed) : null;
  const sound = sealed && witnessed !== false && rolls.every(({ same }) => same);
  return { rolls, sealed, witnessed, sound };
}
