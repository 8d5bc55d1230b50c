// What the page was told about each game of this match, by slug: name, facing, best_win and has_ids.

import { byId } from "./dom.js";

export const GAMES = JSON.parse(byId("games").textContent);
