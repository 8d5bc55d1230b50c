// The IDs that other programs use for the position on the board.

import { explain, get } from "../page/api.js";
import { byId, setText } from "../page/dom.js";
import { GAMES } from "../page/games.js";

/** Stepping quickly through a match should not ask about every position on the way. */
const SETTLE_MS = 250;

let wanted = null;

function fill(ids, problem = "") {
  for (const field of document.querySelectorAll("[data-id]")) field.value = ids?.[field.dataset.id] ?? "";
  byId("study").hidden = !ids?.url;
  if (ids?.url) byId("study").href = ids.url;
  setText(byId("ids-problem"), problem);
}

export function showIds(matchId, { event: { seq }, game }) {
  byId("ids").hidden = !GAMES[game.variant].has_ids;
  if (byId("ids").hidden || seq === wanted) return;
  wanted = seq;
  fill(null);
  setTimeout(async () => {
    if (wanted !== seq) return;
    try {
      const ids = await get(`matches/${matchId}/ids/?seq=${seq}`);
      if (wanted === seq) fill(ids);
    } catch (error) {
      if (wanted === seq) fill(null, explain(error));
    }
  }, SETTLE_MS);
}
