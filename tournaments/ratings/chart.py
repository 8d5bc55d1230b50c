"""Lays out a rating chart. Coordinates are percentages, so the lines stretch and the labels stay legible."""

import math
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from typing import NamedTuple

MOST_BANDS = 4


class Chart(NamedTuple):
    points: str  # one step across for each match
    levels: list[tuple[int, float]]  # a round rating, and its height
    end: float  # the height of the last point
    matches: int
    since: datetime
    until: datetime
    lowest: float
    highest: float


def chart_of(curve: Sequence[tuple[datetime, float]]) -> Chart | None:
    if len(curve) < 2:
        return None
    ratings = [rating for _, rating in curve]
    levels = _levels(min(ratings), max(ratings))

    def height(rating: float) -> float:
        return round(100 * (levels[-1] - rating) / (levels[-1] - levels[0]), 1)

    matches = len(ratings) - 1
    return Chart(
        points=" ".join(f"{100 * n / matches:.1f},{height(rating)}" for n, rating in enumerate(ratings)),
        levels=[(level, height(level)) for level in levels],
        end=height(ratings[-1]),
        matches=matches,
        since=curve[0][0],
        until=curve[-1][0],
        lowest=min(ratings),
        highest=max(ratings),
    )


def _levels(lowest: float, highest: float) -> range:
    """The finest round steps that hold the whole line in a few bands."""
    steps = (base * 10**power for power in count() for base in (10, 25, 50))
    spans = (range(math.floor(lowest / s) * s, (math.floor(highest / s) + 1) * s + 1, s) for s in steps)
    return next(span for span in spans if len(span) <= MOST_BANDS + 1)
