"""Equity with a cube, from the chances of a game played to its end (Janowski's method).

A dead cube is never turned again. A live one is turned exactly when the other side can just take, which
makes equity a few straight lines in the chance of winning. A real cube lies between the two.
"""

from typing import NamedTuple

import numpy as np

from engine.bots.batch.boards import Floats
from engine.bots.stakes import Stakes

#: Redoubles that are foreseen. Those beyond change a take point by less than a tenth of a percent.
_REDOUBLES = 4
_TINY = np.float32(1e-9)


class CubeEquities(NamedTuple):
    """What the doubler gets by waiting, by a double that is taken, and by one that is dropped."""

    no_double: float
    take: float
    drop: float

    @property
    def doubled(self) -> float:
        return min(self.take, self.drop)

    @property
    def should_double(self) -> bool:
        return self.doubled > self.no_double

    @property
    def should_take(self) -> bool:
        return self.take <= self.drop


def cubeful(stakes: Stakes, chances: Floats, liveliness: Floats) -> Floats:
    """The equity of a side that leaves the cube where it is for now."""
    dead: Floats = stakes.payoffs @ chances
    if not (stakes.may_double or stakes.turned().may_double):
        return dead
    wins, losses = chances[:3] + _TINY, chances[3:] + _TINY
    win = wins.sum(axis=0)
    live = _live(stakes, win, wins / win, losses / losses.sum(axis=0))
    return dead + liveliness * (live - dead)


def _live(stakes: Stakes, win: Floats, win_grades: Floats, loss_grades: Floats) -> Floats:
    won, lost = stakes.payoffs[:3] @ win_grades, stakes.payoffs[3:] @ loss_grades
    low, at_low = _lower_corner(stakes, win_grades, loss_grades, _REDOUBLES)
    high, at_high = _lower_corner(stakes.turned(), loss_grades[::-1], win_grades[::-1], _REDOUBLES)
    high, at_high = 1 - high, -at_high
    below = lost + (at_low - lost) * win / np.maximum(low, _TINY)
    between = at_low + (at_high - at_low) * (win - low) / np.maximum(high - low, _TINY)
    above = won + (at_high - won) * np.maximum(1 - win, 0) / np.maximum(1 - high, _TINY)
    return np.where(win < low, below, np.where(win > high, above, between))


def _lower_corner(
    stakes: Stakes, win_grades: Floats, loss_grades: Floats, depth: int
) -> tuple[Floats, Floats]:
    """The chance of winning at which this side is doubled out, and its equity there."""
    other = stakes.turned()
    if not (other.may_double and depth):
        return np.zeros(win_grades.shape[1], np.float32), stakes.payoffs[3:] @ loss_grades
    taken = other.doubled()
    lost = taken.turned().payoffs[3:] @ loss_grades
    their_point, at_their_point = _lower_corner(taken, loss_grades[::-1], win_grades[::-1], depth - 1)
    take_point = (1 - their_point) * (-other.cash - lost) / (-at_their_point - lost)
    return np.clip(take_point, 0, 1), np.full_like(take_point, -other.cash)
