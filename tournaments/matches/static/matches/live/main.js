// The page of a match that is waiting or in play: connects its controls to the table.

import { explain } from "../page/api.js";
import { byId } from "../page/dom.js";
import { listenToKeys } from "../page/keys.js";
import { Screen } from "../page/screen.js";
import { pressOnBoard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { tell } from "./prompt.js";
import { join } from "./ready.js";
import { Table } from "./table.js";

const screen = new Screen();
const table = new Table(screen);
const onClick = (id, handle) => byId(id)?.addEventListener("click", handle);

for (const button of document.querySelectorAll("[data-action]")) {
  const { action, value, die } = button.dataset;
  const body = { action, ...(value && { value: Number(value) }), ...(die && { die: Number(die) }) };
  button.addEventListener("click", () => table.send(body));
}
for (const button of document.querySelectorAll("[data-forfeits]")) {
  button.addEventListener("click", () => table.forfeit());
}
onClick("ready", () => table.ready());
onClick("unready", () => table.unready());
onClick("undo", () => table.hand.undo());
onClick("end-turn", () => table.endTurn());
onClick("hint", () => table.hint());
onClick("join", ({ target }) => {
  join(screen.matchId, target.dataset.invite).catch((error) => tell(explain(error), true));
});

byId("typed-play").addEventListener("submit", async (event) => {
  event.preventDefault();
  byId("menu").close();
  if (await table.send({ action: "move", play: byId("play-text").value })) byId("typed-play").reset();
});

listenToPointer(screen.board, table.hand);
listenToKeys((key) => pressOnBoard(screen.board, table.hand, key));
table.feed.start().catch((error) => tell(explain(error), true));
