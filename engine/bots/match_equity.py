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


@cache
def without_gammons(away: int, other_away: int, crawford_to_come: bool) -> float:
    """With a cube that each side turns just when the other can barely take."""
    if away <= 0 or other_away <= 0:
        return float(away <= 0)
    if 1 in (away, other_away):
        behind = max(away, other_away)
        is_crawford = crawford_to_come and behind > 1
        trailer = _after_crawford(behind - 1) / 2 if is_crawford else _after_crawford(behind)
        return trailer if other_away == 1 else 1 - trailer
    won, lost = without_gammons(away - 1, other_away, True), without_gammons(away, other_away - 1, True)
    high, low = _cash_point(away, other_away, 1), 1 - _cash_point(other_away, away, 1)
    return lost + (won - lost) * (0.5 - low) / (high - low)


def _after_crawford(behind: int) -> float:
    """The trailer doubles every game at once. While they need an even number, the leader has a free drop."""
    return 0.5 ** ((behind + 1) // 2) * (1 if behind % 2 else 2 * _AFTER_CRAWFORD[1])


def _cash_point(away: int, other_away: int, cube: int) -> float:
    """The chance of winning a gammonless game at which the other side must drop a double from `cube`."""
    if cube >= away:
        return 1
    dropped, lost = (without_gammons(other_away, away - points, True) for points in (cube, 2 * cube))
    won = without_gammons(other_away - 2 * cube, away, True)
    return 1 - _cash_point(other_away, away, 2 * cube) * (dropped - lost) / (won - lost)
