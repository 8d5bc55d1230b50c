"""Whether two accounts' results against each other look arranged. This module needs no Django."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

#: A pattern is flagged when honest play would give it less often than this.
UNLIKELY = 0.001
#: How often an honest online match is taken to end by a forfeit, the clock or an absence. It is generous.
GIVEN_UP = 0.1


class Pattern(StrEnum):
    ONE_SIDED = "one_sided"
    TAKING_TURNS = "taking_turns"
    GIVEN_UP = "given_up"
    THROWN = "thrown"


class Meeting(NamedTuple):
    """A rated match, from the first account's side: whether it won, and its chance by the ratings then."""

    won: bool
    chance: float


def at_least(count: int, chances: Iterable[float]) -> float:
    """The chance that so many of these independent things happen, or more."""
    exactly = [1.0]
    for chance in chances:
        exactly = [less * chance + same * (1 - chance) for less, same in pairwise([0, *exactly, 0])]
    return min(1, sum(exactly[count:]))


def by_chance(meetings: Sequence[Meeting], hosted: int, given_up: int) -> dict[Pattern, float]:
    """How often two honest players would show each pattern this strongly."""
    wins, chances = sum(each.won for each in meetings), [each.chance for each in meetings]
    turns = sum(before.won != after.won for before, after in pairwise(meetings))
    tail = min(at_least(wins, chances), at_least(len(meetings) - wins, (1 - each for each in chances)))
    return {
        Pattern.ONE_SIDED: min(1, 2 * tail),
        Pattern.TAKING_TURNS: at_least(turns, [0.5] * (len(meetings) - 1)),
        Pattern.GIVEN_UP: at_least(given_up, [GIVEN_UP] * hosted),
    }
