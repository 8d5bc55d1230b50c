"""Where the checkers are. Each side counts the points from its own end and moves from 24 to 1."""

from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

OFF = 0
BAR = 25
POINTS = range(1, 25)
HOME = range(1, 7)


class Side(NamedTuple):
    """One side's checkers. `points[0]` is its 1-point, and a pinned checker is still counted there."""

    points: tuple[int, ...]
    bar: int = 0
    off: int = 0
    waiting: int = 0
    pinned: tuple[int, ...] = ()

    @classmethod
    def of(
        cls,
        points: Mapping[int, int],
        bar: int = 0,
        off: int = 0,
        waiting: int = 0,
        pinned: tuple[int, ...] = (),
    ) -> "Side":
        """A side from `{point: checkers}`."""
        return cls(tuple(points.get(point, 0) for point in POINTS), bar, off, waiting, pinned)

    def on(self, point: int) -> int:
        return self.points[point - 1]

    @property
    def left(self) -> int:
        """Checkers that are not yet borne off."""
        return sum(self.points) + self.bar + self.waiting

    @property
    def pips(self) -> int:
        pips: int = sum(map(mul, self.points, POINTS))
        return pips + BAR * (self.bar + self.waiting)


Position = tuple[Side, Side]
Roll = tuple[int, int]


class Step(NamedTuple):
    """One die's worth of one checker. A waiting checker enters from `BAR`, as a hit one does."""

    source: int
    target: int
    die: int
    hit: bool = False


class Play(NamedTuple):
    """A whole turn: steps in a legal order, and the position that they leave."""

    steps: tuple[Step, ...]
    position: Position


def seen_by(seat: int, position: Position) -> Position:
    """A position listed by seat, with `seat` first. Doing it twice gives the original."""
    return (position[1], position[0]) if seat else position


def dice_to_play(roll: Roll) -> tuple[int, ...]:
    """Each die that a roll gives, highest first: four of them for a double."""
    high, low = max(roll), min(roll)
    return (high,) * 4 if high == low else (high, low)
