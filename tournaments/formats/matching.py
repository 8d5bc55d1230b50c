"""Pairing one round as a minimum-cost matching, among neighbours wherever that is enough."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

import rustworkx

Pair: TypeAlias = tuple[int, int]  # places in a pool, the lower number first

# Each cost outweighs any sum of those below it, which makes this the order in which the rules give way.
SCORE_GAP = 1 << 24
BYE_OUT_OF_TURN = 1 << 48
SECOND_BYE = 1 << 60
KEPT_APART = 1 << 66
REMATCH = 1 << 72
_CEILING = 1 << 90

SMALL_FIELD = 64  # is matched whole
WINDOW = 8  # how many neighbours are matched at a time in a large field
WIDEST_FOR_SCORES = 128  # a window grows beyond this only to avoid a rematch


@dataclass(frozen=True, slots=True)
class Pool:
    """The players to pair, best score first, ordered so that 0-1, 2-3, ... would be ideal.

    In an odd pool the bye is one more place, after the last player.
    """

    scores: Sequence[int]
    met: Sequence[Sequence[int]]  # the places that each has met, once for each meeting
    byes: Sequence[int]
    bye_turn: Sequence[int]  # the lowest is next for the bye
    apart: Collection[Pair] = frozenset()  # those who are not to meet in this round

    @property
    def bye(self) -> int:
        return len(self.scores)

    @property
    def size(self) -> int:
        return len(self.scores) + len(self.scores) % 2

    def cost(self, first: int, second: int) -> int:
        if second == self.bye:
            return SECOND_BYE * self.byes[first] + BYE_OUT_OF_TURN * self.bye_turn[first] + second - first
        gap = self.scores[first] - self.scores[second]
        unwanted = REMATCH * self.met[first].count(second) + KEPT_APART * ((first, second) in self.apart)
        return unwanted + SCORE_GAP * gap * gap + second - first

    def total(self, pairs: Iterable[Pair]) -> int:
        return sum(self.cost(*pair) for pair in pairs)

    def is_repeat(self, first: int, second: int) -> bool:
        return self.byes[first] > 0 if second == self.bye else second in self.met[first]

    def gaps(self, pairs: Iterable[Pair]) -> int:
        return sum((self.scores[a] - self.scores[b]) ** 2 for a, b in pairs if b != self.bye)

    def next_for_bye(self) -> int:
        return min(range(self.bye), key=lambda place: self.cost(place, self.bye))


def neighbours(places: Sequence[int]) -> list[Pair]:
    """The pairing with the least score gaps, were rematches allowed."""
    return list(zip(places[::2], places[1::2], strict=True))


def pair_pool(pool: Pool) -> list[Pair]:
    """Pair everyone. The whole pool is matched at once only if it is small or nothing less will do."""
    if pool.size > SMALL_FIELD:
        bye = [(pool.next_for_bye(), pool.bye)] if pool.bye % 2 else []
        pairs = _pair_by_windows(pool, [place for place in range(pool.bye) if (place, pool.bye) not in bye])
        if not bye or pool.total(pairs) < KEPT_APART:
            return pairs + bye
    return match(pool, range(pool.size))


def match(pool: Pool, places: Sequence[int], banned: Collection[Pair] = ()) -> list[Pair]:
    """The cheapest of the largest matchings of these places, which are in rising order."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(places)
    graph.add_edges_from(
        [
            (a, b, _CEILING - pool.cost(first, second))
            for (a, first), (b, second) in combinations(enumerate(places), 2)
            if (first, second) not in banned
        ]
    )
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((places[min(edge)], places[max(edge)]) for edge in found)


def _pair_by_windows(pool: Pool, places: list[int]) -> list[Pair]:
    """A window that cannot be paired ideally takes in both its neighbours and is matched again."""
    done: list[tuple[int, list[Pair]]] = []  # where each window starts, and its pairs
    start, end = 0, WINDOW
    while start < len(places):
        window = places[start:end]
        ideal = neighbours(window)
        pairs = ideal if pool.total(ideal) < KEPT_APART else match(pool, window)
        too_uneven = pool.gaps(pairs) > pool.gaps(ideal) and len(window) < WIDEST_FOR_SCORES
        if len(window) < len(places) and (too_uneven or pool.total(pairs) >= KEPT_APART):
            start, end = done.pop()[0] if done else 0, end + len(window)
        else:
            done.append((start, pairs))
            start, end = end, end + WINDOW
    return [pair for _, pairs in done for pair in pairs]
