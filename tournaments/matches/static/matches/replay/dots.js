// Where errors lie on the graph of chances, and which of them a finger means.

const REACH_PX = 12;

/**
 * How far along the graph an event is. It has a point for each move, and cube decisions lie between them.
 * @param {{seq: number}[]} graph
 * @param {number} seq
 */
export function placeOf(graph, seq) {
  const index = graph.findLastIndex((point) => point.seq <= seq);
  const [before, after] = [graph[index], graph[index + 1]];
  return before && after ? index + (seq - before.seq) / (after.seq - before.seq) : Math.max(index, 0);
}

/**
 * The `data-seq` of the nearest dot within reach of a pointer.
 * @param {Element[]} dots
 * @param {{clientX: number, clientY: number}} pointer
 */
export function dotAt(dots, { clientX, clientY }) {
  const gaps = dots.map((dot) => {
    const { x, y, width, height } = dot.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
  const least = Math.min(...gaps);
  return least <= REACH_PX ? Number(dots[gaps.indexOf(least)].getAttribute("data-seq")) : null;
}
