"""The chance of winning a match from a score, between games and between equal players."""

from functools import cache
from pathlib import Path

import numpy as np

LONGEST = 25
_ROWS: list[list[float]] = np.loadtxt(Path(__file__).with_name("kazaross_xg2.txt")).tolist()
_BEFORE_CRAWFORD, _AFTER_CRAWFORD = _ROWS[:LONGEST], _ROWS[LONGEST]
#: How often a win is of the first, second and third grade. Round figures from backgammon.
_GRADE_SHARES = (0.73, 0.26, 0.01)


def with_cube(away: int, other_away: int, crawford_to_come: bool) -> float:
    """From the Kazaross XG2 table."""
    if away <= 0 or other_away <= 0:
        return float(away <= 0)
    if not crawford_to_come and 1 in (away, other_away):
        trailer = _AFTER_CRAWFORD[max(away, other_away) - 1]
        return trailer if other_away == 1 else 1 - trailer
    # The table's two halves differ in their last digit, and the two sides' chances must add up to one.
    return (_BEFORE_CRAWFORD[away - 1][other_away - 1] + 1 - _BEFORE_CRAWFORD[other_away - 1][away - 1]) / 2


@cache
def without_cube(away: int, other_away: int, grade_points: tuple[int, ...]) -> float:
    """Worked out game by game, since a lead is safer than the table says when nobody can double."""
    if away <= 0 or other_away <= 0:
        return float(away <= 0)
    return sum(
        share / 2 * without_cube(away - points, other_away, grade_points)
        + share / 2 * without_cube(away, other_away - points, grade_points)
        for share, points in zip(_GRADE_SHARES, grade_points, strict=True)
    )
