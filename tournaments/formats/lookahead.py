"""Choosing a round that leaves the later rounds pairable.

Six players who have played three rounds may be left as two triangles, with no fourth round free of
rematches. That can happen only in a field that is small for its rounds, so only those are searched.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations, islice

from tournaments.formats.matching import SECOND_BYE, Pair, Pool, match

LARGEST_FIELD = 64
HORIZON = 8  # rounds
CANDIDATES = 24  # pairings tried, cheapest first, before settling for any that is safe
STEPS = 3000  # of one search, so that pairing always ends


def keep_pairable(pool: Pool, best: list[Pair], rounds_left: int) -> list[Pair]:
    """`best`, or the cheapest pairing found that lets as many later rounds as possible avoid repeats."""
    if pool.size > LARGEST_FIELD or pool.total(best) >= SECOND_BYE:
        return best
    fresh = _fresh_opponents(pool)
    fewest = min(opponents.bit_count() for opponents in fresh)
    if fewest - rounds_left >= pool.size // 2:  # Dirac's theorem: every later round can be paired
        return best
    for ahead in range(min(rounds_left, fewest - 1, HORIZON), 0, -1):
        if _Search(_without(fresh, best)).schedule(ahead):
            return best
        if rounds := _Search(fresh).schedule(ahead + 1):
            safe = (p for p in _runners_up(pool, best) if _Search(_without(fresh, p)).schedule(ahead))
            return min([*islice(safe, 1), *rounds], key=pool.total)
    return best


def can_avoid_repeats(pool: Pool, rounds: int) -> bool:
    """Whether that many more rounds can be paired with no repeat, as far as is searched."""
    if pool.size > LARGEST_FIELD:
        return all(pool.size - 1 - len(set(met)) >= rounds for met in pool.met)
    fresh = _fresh_opponents(pool)
    fewest = min(opponents.bit_count() for opponents in fresh)
    if fewest < rounds:
        return False
    return fewest - rounds >= pool.size // 2 or bool(_Search(fresh).schedule(min(rounds, HORIZON)))


def _fresh_opponents(pool: Pool) -> list[int]:
    """For each place, a bit for every place that it has not met."""
    fresh = [0] * pool.size
    for pair in combinations(range(pool.size), 2):
        if not pool.is_repeat(*pair):
            _toggle(fresh, *pair)
    return fresh


def _toggle(fresh: list[int], first: int, second: int) -> None:
    fresh[first] ^= 1 << second
    fresh[second] ^= 1 << first


def _without(fresh: list[int], pairs: list[Pair]) -> list[int]:
    rest = list(fresh)
    for pair in pairs:
        _toggle(rest, *pair)
    return rest


def _runners_up(pool: Pool, best: list[Pair]) -> Iterator[list[Pair]]:
    """Other pairings with no repeats, cheapest first, each found by banning one more pair."""
    queue: list[tuple[int, list[Pair], tuple[Pair, ...]]] = []
    seen = [best]
    pairs = best
    banned: tuple[Pair, ...] = ()
    for _ in range(CANDIDATES):
        for pair in pairs:
            other = match(pool, range(pool.size), (*banned, pair))
            if len(other) == len(best) and pool.total(other) < SECOND_BYE and other not in seen:
                seen.append(other)
                heappush(queue, (pool.total(other), other, (*banned, pair)))
        if not queue:
            return
        _, pairs, banned = heappop(queue)
        yield pairs


class _Search:
    """A bounded backtracking search for whole rounds with no repeats."""

    def __init__(self, fresh: list[int]) -> None:
        self.fresh = list(fresh)
        self.everyone = (1 << len(fresh)) - 1
        self.pairs: list[Pair] = []
        self.steps = STEPS

    def schedule(self, rounds: int) -> list[list[Pair]]:
        """That many rounds, or none if they were not found."""
        each = len(self.fresh) // 2
        if not self.extend(self.everyone, rounds * each):
            return []
        return [sorted(self.pairs[start : start + each]) for start in range(0, len(self.pairs), each)]

    def extend(self, unpaired: int, wanted: int) -> bool:
        if len(self.pairs) == wanted:
            return True
        unpaired = unpaired or self.everyone
        place = min(_bits(unpaired), key=lambda place: (self.fresh[place] & unpaired).bit_count())
        for opponent in _bits(self.fresh[place] & unpaired):
            self.steps -= 1
            if self.steps < 0:
                return False
            _toggle(self.fresh, place, opponent)
            self.pairs.append((min(place, opponent), max(place, opponent)))
            if self.extend(unpaired ^ (1 << place) ^ (1 << opponent), wanted):
                return True
            _toggle(self.fresh, *self.pairs.pop())
        return False


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
