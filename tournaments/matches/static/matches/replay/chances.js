// The graph of winning chances. The light area is the light side's share.

import { gettext } from "../../site/texts.js";
import { svg } from "../board/svg.js";
import { dotAt, placeOf } from "./dots.js";

const HEIGHT = 100;

export class ChancesGraph {
  /** `go(seq)` is called with the moment that the reader points at. */
  constructor(holder, { graph, decisions }, go) {
    this.graph = graph;
    const width = Math.max(graph.length - 1, 1);
    const y = (index) => HEIGHT * (1 - graph[index].chance);
    const outline = graph.map((_, index) => `L${index} ${y(index)}`).join("");
    const games = graph.map((point, index) => (index && point.game !== graph[index - 1].game ? index : 0));
    const rules = games.filter(Boolean).map((index) => `M${index} 0V${HEIGHT}`);
    const slips = decisions
      .filter(({ mark }) => mark === "error" || mark === "blunder")
      .map(({ seq, mark }) => {
        const x = placeOf(graph, seq);
        return svg("path", { class: `slip ${mark}`, "data-seq": seq, d: `M${x} ${y(Math.floor(x))}h0` });
      });
    this.cursor = svg("path", { class: "cursor" });
    const element = svg(
      "svg",
      { class: "chances", viewBox: `0 0 ${width} ${HEIGHT}`, preserveAspectRatio: "none", role: "img" },
      svg("title", {}, gettext("Winning chances through the match")),
      svg("path", { class: "share", d: `M0 ${HEIGHT}${outline}V${HEIGHT}Z` }),
      svg("path", { class: "rule", d: `M0 ${HEIGHT / 2}H${width}${rules.join("")}` }),
      ...slips,
      this.cursor,
    );
    const point = ({ clientX, clientY, buttons }) => {
      if (!buttons) return;
      const box = element.getBoundingClientRect();
      const chosen = graph[Math.round(((clientX - box.left) / box.width) * width)];
      const seq = dotAt(slips, { clientX, clientY }) ?? chosen?.seq;
      if (seq) go(seq);
    };
    element.addEventListener("pointerdown", point);
    element.addEventListener("pointermove", point);
    holder.replaceChildren(element);
  }

  pointAt(seq) {
    this.cursor.setAttribute("d", `M${placeOf(this.graph, seq)} 0V${HEIGHT}`);
  }
}
