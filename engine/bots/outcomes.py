"""The six ways a game can end for a side, and the chances of each.

An array of chances has one row an outcome, from the biggest win to the biggest loss, and one column a
board. Reversing the rows gives the other side's view. A game without gammons grades a win by how many
checkers the loser has left, which is what per-checker scoring needs.
"""

import numpy as np

from engine.bots.batch import hooks
from engine.bots.batch.boards import BAR, HOME, OFF, Boards, Flags, Floats, Indices, holding
from engine.bots.batch.track import track_of
from engine.rules.variant import Variant

OUTCOMES = 6
PLAIN_POINTS = np.array([3, 2, 1, -1, -2, -3], np.float32)
# The fewest checkers left for a win of the second and third grade, and what is typical of each grade.
MARGINS = (4, 9)
TYPICAL_MARGINS = (2, 6, 11)


def grades_by_margin(variant: Variant) -> bool:
    return variant.best_win == 1


def possible(variant: Variant, boards: Boards) -> Flags:
    """Which outcomes each board still allows."""
    allowed = np.ones((OUTCOMES, len(boards)), np.bool_)
    for loser, (third, second) in ((1, (0, 1)), (0, (5, 4))):
        off = boards[:, loser, OFF]
        if grades_by_margin(variant):
            allowed[second], allowed[third] = (variant.checkers - off >= margin for margin in MARGINS)
        else:
            allowed[second] = off == 0
            allowed[third] = allowed[second] & (variant.best_win > 2)
    return allowed


def settle(variant: Variant, boards: Boards, chances: Floats) -> Flags:
    """Overwrite the chances of finished games with their results, and say which are finished."""
    over = np.zeros(len(boards), np.bool_)
    for winner, sign in ((0, 1), (1, -1)):
        won = np.flatnonzero(boards[:, winner, OFF] == variant.checkers)
        if len(won):
            _write(chances, won, sign * _grades(variant, boards[won], 1 - winner))
            over[won] = True
    early, points = hooks.early_ends(variant, boards)
    if len(early):
        _write(chances, early, points)
        over[early] = True
    return over


def _grades(variant: Variant, boards: Boards, loser: int) -> Indices:
    off = boards[:, loser, OFF]
    if grades_by_margin(variant):
        return 1 + np.searchsorted(MARGINS, variant.checkers - off, side="right")
    in_winners_home = track_of(variant).across(holding(boards, 1)[:, loser]) & HOME
    stranded = (in_winners_home | boards[:, loser, BAR]) > 0
    grades: Indices = np.minimum(1 + (off == 0) * (1 + stranded), variant.best_win)
    return grades


def _write(chances: Floats, columns: Indices, grades: Indices) -> None:
    """A draw, grade 0, counts as half a win and half a loss."""
    drawn = (grades == 0) & (np.abs(PLAIN_POINTS) == 1)[:, None]
    chances[:, columns] = (PLAIN_POINTS[:, None] == grades) + 0.5 * drawn
