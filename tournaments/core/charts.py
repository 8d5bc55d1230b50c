"""Lays out a chart of a few lines. Coordinates are percentages, so it stretches and its labels do not."""

import math
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

MOST_BANDS = 4


class Line(NamedTuple):
    label: str
    points: str


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[tuple[int, str]]  # a round figure, and its height


def chart_of(series: Sequence[tuple[str, Sequence[float | None]]]) -> Chart | None:
    """From zero up, one step across for each value. None until there are two steps."""
    values = [value for _, line in series for value in line if value is not None]
    if not values or (steps := len(series[0][1]) - 1) < 1:
        return None
    sizes = (int(base * 10**power) for power in count() for base in (1, 2, 2.5, 5))
    size = next(size for size in sizes if size * MOST_BANDS >= max(values))
    top = size * max(1, math.ceil(max(values) / size))

    def height(value: float) -> str:
        return f"{100 - 100 * value / top:.1f}"

    def points(line: Sequence[float | None]) -> str:
        return " ".join(
            f"{100 * n / steps:.1f},{height(each)}" for n, each in enumerate(line) if each is not None
        )

    return Chart(
        [Line(label, points(line)) for label, line in series],
        [(n, height(n)) for n in range(0, top + 1, size)],
    )
