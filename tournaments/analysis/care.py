"""A seat's errors, weighed against how hard its decisions were. This module needs no Django."""

import math
from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from tournaments.analysis.totals import PR_SCALE

#: One oversight says little of strength, so no error counts for more than this.
LARGEST_LOSS = 0.2
#: The mean difficulty of a decision in backgammon, which puts the weighted PR on the scale of PR.
USUAL_DIFFICULTY = 0.023
#: From this difficulty on a decision is called hard: about one in four.
HARD = 0.036
#: A choice that loses no more than this is as good as the engine's own.
_AS_GOOD = 0.005
#: One imagined small error, so that flawless play still has a margin of doubt.
_DOUBT = 0.05


class Care(NamedTuple):
    """Sums over decisions, so that those of several matches add up."""

    decisions: int = 0
    loss: float = 0.0
    difficulty: float = 0.0
    loss_squares: float = 0.0
    products: float = 0.0
    difficulty_squares: float = 0.0
    hard: int = 0
    hard_found: int = 0

    @classmethod
    def of_decision(cls, loss: float, difficulty: float) -> "Care":
        loss, hard = min(max(loss, 0), LARGEST_LOSS), difficulty >= HARD
        found = hard and loss <= _AS_GOOD
        return cls(1, loss, difficulty, loss * loss, loss * difficulty, difficulty**2, int(hard), int(found))

    @classmethod
    def total(cls, parts: Iterable["Care"]) -> "Care":
        total = cls()
        for part in parts:
            total = cls._make(map(add, total, part))
        return total

    @property
    def weighted_pr(self) -> float:
        """The PR that the same play would give on decisions of the usual difficulty."""
        return PR_SCALE * USUAL_DIFFICULTY * (self.loss + _DOUBT) / (self.difficulty + _DOUBT)

    @property
    def log_error(self) -> float:
        """The standard error of the weighted PR's logarithm, taking decisions to be independent."""
        ratio = self.loss / self.difficulty if self.difficulty else 0
        spread = self.loss_squares - 2 * ratio * self.products + ratio**2 * self.difficulty_squares
        return math.sqrt(max(spread, 0) + _DOUBT**2) / (self.loss + _DOUBT)
