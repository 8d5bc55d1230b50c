// The blunder drill: the board of a live match, on which one play is made and written into a form.

import { Board } from "../board/board.js";
import { Draft } from "../live/draft.js";
import { Hand } from "../live/hand.js";
import { pressOnBoard } from "../live/keyboard.js";
import { listenToPointer } from "../live/pointer.js";

const holder = /** @type {HTMLElement} */ (document.getElementById("drill-board"));
const answer = /** @type {HTMLInputElement} */ (document.getElementById("answer"));
const undo = /** @type {HTMLButtonElement} */ (document.getElementById("undo"));
const seat = 0; // the page puts the player first
const { scene, graph } = JSON.parse(document.getElementById("drill-data")?.textContent ?? "");

holder.replaceChildren();
holder.classList.add("in-play");
const board = new Board(holder, seat);
const draft = new Draft(graph, seat, scene);
const hand = new Hand({ changed, stepped() {}, tapDice: () => answer.form?.submit() });
Object.assign(hand, { draft });

function changed() {
  board.draw(hand.over(scene));
  answer.value = draft.play ?? "";
  undo.disabled = draft.steps.length === 0;
}

board.element.classList.add("playable");
listenToPointer(board, hand);
undo.addEventListener("click", () => hand.undo());
holder.addEventListener("keydown", (event) => {
  if (pressOnBoard(board, hand, event.key)) event.preventDefault();
});
changed();
