// What this browser saw and chose before a match's first roll, kept to check the server against later.

import { load, save } from "../page/storage.js";
import { toHex } from "./sha256.js";

const KEPT = 100;

const receipts = () => load("receipts") ?? [];

export const receiptFor = (match) => receipts().find((receipt) => receipt.match === match);

/** A fresh seed for each commitment. A second tab that gets ready for the same one shares it. */
export function seedFor(match, commitment) {
  const known = receiptFor(match);
  if (known?.commitment === commitment) return known.seed;
  const seed = toHex(crypto.getRandomValues(new Uint8Array(16)));
  const others = receipts().filter((receipt) => receipt.match !== match);
  save("receipts", [{ match, commitment, seed }, ...others].slice(0, KEPT));
  return seed;
}
