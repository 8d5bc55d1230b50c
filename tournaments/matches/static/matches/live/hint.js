// Asks the server for a hint, and words the answer.

import { post } from "../page/api.js";

/** Resolves to {text, arrows}. */
export async function askForHint(match) {
  const hint = await post(`matches/${match.id}/hint/`);
  const [best] = hint.plays;
  if (!best) return { text: hint.text, arrows: [] };
  return { text: hint.text, arrows: [{ seat: match.to_act, steps: best.steps, kind: "best" }] };
}
