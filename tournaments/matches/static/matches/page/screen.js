// What live play and the replay share: the board, the two players' bars and the options.

import { fill, ngettext } from "../../site/texts.js";
import { Board } from "../board/board.js";
import { pips } from "../board/position.js";
import { enableCopying } from "./copy.js";
import { byId, html, setText } from "./dom.js";
import { preferences } from "./preferences.js";
import { gameTitle, spokenPosition } from "./words.js";

const ANNOUNCEMENTS_KEPT = 12;

const pipCount = (count) => fill(ngettext("%(count)s pip", "%(count)s pips", count), { count });

export class Screen {
  constructor() {
    this.root = byId("table");
    this.matchId = this.root.dataset.match;
    this.bars = [0, 1].map((seat) => byId(`player-${seat}`));
    this.board = new Board(byId("board"), this.bars[0].classList.contains("near") ? 0 : 1);
    this.board.mirrored = preferences.get("mirrored");
    this.#wireOptions();
    enableCopying();
  }

  #wireOptions() {
    for (const box of document.querySelectorAll("[data-preference]")) {
      box.checked = preferences.get(box.dataset.preference);
      box.addEventListener("change", () => {
        preferences.set(box.dataset.preference, box.checked);
        this.board.mirrored = preferences.get("mirrored");
      });
    }
    for (const button of document.querySelectorAll("[data-opens]")) {
      button.addEventListener("click", () => byId(button.dataset.opens).showModal());
    }
    for (const dialog of document.querySelectorAll("dialog")) {
      dialog.addEventListener("click", ({ target }) => target.closest("[data-closes]") && dialog.close());
    }
    byId("read-position").addEventListener("click", () => {
      this.announce(spokenPosition(this.board.scene.position, this.names));
    });
    byId("flip").addEventListener("click", () => this.#flip());
    byId("show-moves").addEventListener("click", () => this.root.classList.add("showing-moves"));
    addEventListener("click", () => this.root.classList.remove("showing-moves"), { capture: true });
  }

  #flip() {
    const { board } = this;
    board.nearSeat = 1 - board.nearSeat;
    this.bars.forEach((bar, seat) => {
      bar.classList.toggle("near", seat === board.nearSeat);
      bar.classList.toggle("far", seat !== board.nearSeat);
    });
    if (board.scene) board.draw(board.scene);
  }

  draw(scene, options) {
    byId("still")?.remove();
    this.board.draw(scene, options);
    this.board.element.classList.toggle("playable", Boolean(scene.choices));
    scene.position
      .map(pips)
      .forEach((left, seat) => this.fill(seat, ".pips", pipCount(left)));
  }

  get names() {
    return this.bars.map((bar) => bar.querySelector(".name").textContent);
  }

  /** Says something to a screen reader, after whatever it is still saying. */
  announce(text) {
    const log = byId("announcements");
    if (text) log.append(html("p", {}, text));
    if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
  }

  fill(seat, part, text) {
    setText(this.bars[seat].querySelector(part), text);
  }

  /** The score, the game's number and whose turn it is. */
  standing({ score, game, seat }) {
    this.bars.forEach((bar, each) => {
      this.fill(each, ".score b", score[each]);
      bar.classList.toggle("on-turn", each === seat);
    });
    setText(byId("game-title"), gameTitle(game));
    byId("rules").hash = game.variant;
    byId("crawford").hidden = !game.crawford;
  }
}
