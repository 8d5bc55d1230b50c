// What the page was told about each game of this match, by slug: its name, `facing` and `best_win`.

import { byId } from "./dom.js";

export const GAMES = JSON.parse(byId("games").textContent);
