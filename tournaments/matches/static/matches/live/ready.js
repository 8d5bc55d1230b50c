// Getting a match under way: joining by a link, and saying ready with a seed for the dice.

import { seedFor } from "../fairness/receipts.js";
import { get, post } from "../page/api.js";
import { ensureSession } from "../page/session.js";

/** The seed is drawn only after the server has committed to its secret. That order is the proof. */
export async function readyAction(matchId) {
  const { commitment } = await get(`matches/${matchId}/dice/`);
  const seed = seedFor(String(matchId), commitment);
  return { action: "ready", seed };
}

export async function join(matchId, invite) {
  await ensureSession();
  await post(`matches/${matchId}/join/`, { invite });
  location.replace(location.pathname);
}
