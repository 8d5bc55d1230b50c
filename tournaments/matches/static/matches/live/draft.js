// A play in the making: a walk through the server's graph of legal steps.

import { afterStep } from "../board/position.js";

const hits = (route) => route.filter((step) => step.hit).length;

export class Draft {
  /** The steps taken so far. */
  steps = [];
  /** The point that the player has picked a checker from. */
  picked = null;

  constructor(graph, seat, game) {
    this.graph = graph;
    this.seat = seat;
    this.game = game;
    this.order = [...graph.dice].sort((a, b) => b - a);
  }

  get #node() {
    return this.graph.nodes[this.steps.at(-1)?.next ?? 0];
  }

  /** The text to send, once the play is whole. */
  get play() {
    return this.#node.steps.length === 0 ? this.#node.play : null;
  }

  get position() {
    const { position, facing } = this.game;
    return this.steps.reduce((now, step) => afterStep(now, this.seat, step, facing), position);
  }

  get sources() {
    return [...new Set(this.#node.steps.map((step) => step.from))].sort((a, b) => b - a);
  }

  /** When only one checker can move, it needs no picking. */
  get selected() {
    return this.picked ?? (this.sources.length === 1 ? this.sources[0] : null);
  }

  select(point) {
    this.picked = this.sources.includes(point) ? point : null;
  }

  /** The best way to each point that a checker can reach: the shortest, then without a hit on the way. */
  routes(from) {
    const found = new Map();
    const walk = (node, point, route) => {
      for (const step of node.steps.filter((each) => each.from === point)) {
        const longer = [...route, step];
        const known = found.get(step.to);
        if (!known || (longer.length - known.length || hits(longer) - hits(known)) < 0) {
          found.set(step.to, longer);
        }
        walk(this.graph.nodes[step.next], step.to, longer);
      }
    };
    walk(this.#node, from, []);
    return found;
  }

  get targets() {
    return [...this.routes(this.selected)]
      .map(([point, route]) => ({ point, direct: route.length === 1, hit: route.at(-1).hit }))
      .sort((a, b) => b.point - a.point);
  }

  /** The step of one die from a point. With no die named, the leftmost that can be played. */
  step(from, die) {
    const steps = this.#node.steps.filter((step) => step.from === from);
    const wanted = die ? [die] : this.order;
    return wanted.map((value) => steps.find((step) => step.die === value)).find(Boolean);
  }

  take(route) {
    this.steps.push(...route);
    this.picked = null;
  }

  undo() {
    this.steps.pop();
    this.picked = null;
  }

  /** Each die, as used, ready, or dropped: no way on from here plays it. */
  get dice() {
    const used = this.steps.map((step) => step.die);
    const left = Object.fromEntries(this.order.map((die) => [die, this.#mostUses(this.#node, die)]));
    return this.order.map((value) => {
      const index = used.indexOf(value);
      if (index >= 0) used.splice(index, 1);
      const state = index >= 0 ? "used" : left[value]-- > 0 ? "ready" : "dropped";
      return { seat: this.seat, value, state };
    });
  }

  #mostUses(node, die, seen = new Map()) {
    if (!seen.has(node)) {
      const uses = (step) => (step.die === die) + this.#mostUses(this.graph.nodes[step.next], die, seen);
      seen.set(node, Math.max(0, ...node.steps.map(uses)));
    }
    return seen.get(node);
  }
}
