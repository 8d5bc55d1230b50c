"""What is certain in a race, by counting.

A network leaves a little doubt everywhere. That would have a bot refuse a fair resignation, or dawdle over a
won game, so outcomes that no dice can bring about are struck out.
"""

import numpy as np

from engine.bots.batch.boards import BAR, HOME, OFF, WAITING, Boards, Flags, Floats, Indices, highest, holding
from engine.bots.batch.track import track_of
from engine.bots.outcomes import grades_by_margin
from engine.rules.variant import Variant

_POINTS = np.arange(25)
_SIXES = (_POINTS + 5) // 6
_OUTSIDE = _POINTS > 6
# What a checker on each point adds to: the fewest dice to bear it off, the fewest to bring it home, and the
# same two in pips. Pips include one that may be wasted, so that every roll takes off at least three.
_COUNTS = np.array(
    [_SIXES, (_SIXES - 1) * _OUTSIDE, (_POINTS + 1) * (_POINTS > 0), (_POINTS - 5) * _OUTSIDE], np.float32
)
#: Counted the same way, the most pips that the first checker off can take once all are home.
_FIRST_OFF = 7


def is_race(variant: Variant, boards: Boards) -> Flags:
    """Whether no checker has one of the other side's left to pass."""
    placed = holding(boards, 1)
    up_to_rear = (np.uint32(2) << highest(placed)) - np.uint32(1)
    to_pass = track_of(variant).across(placed)[:, ::-1] & up_to_rear
    in_play = to_pass | boards[:, :, BAR] | boards[:, :, WAITING]
    race: Flags = (in_play[:, 0] | in_play[:, 1]) == 0
    return race


def without_the_impossible(variant: Variant, boards: Boards, chances: Floats) -> Floats:
    """The same chances, for a first side that is about to roll, changed in place."""
    if variant.bonus_roll or grades_by_margin(variant):
        return chances  # the counts assume four dice a turn at most, and wins graded by gammons
    unfinished = (boards[:, 0, OFF] < variant.checkers) & (boards[:, 1, OFF] < variant.checkers)
    races = np.flatnonzero(is_race(variant, boards) & unfinished)
    if len(races):
        left = (chances[:, races] + 1e-9) * _within_reach(variant, boards[races])
        chances[:, races] = left / left.sum(axis=0)
    return chances


def _within_reach(variant: Variant, boards: Boards) -> Flags:
    counts = (boards[:, :, :BAR] @ _COUNTS.T).astype(np.intp).T
    dice_to_finish, dice_to_home, pips_to_finish, pips_to_home = counts
    pips = pips_to_finish - boards[:, :, 1:BAR].sum(axis=2, dtype=np.intp).T
    soonest = _turns(dice_to_finish, 4)
    latest = np.minimum(_turns(pips_to_finish, 3), _turns(pips, 2))
    # Each row below belongs to a winner, and so reads the loser's figures from the other row.
    none_off = boards[:, ::-1, OFF].T == 0
    wins = soonest < latest[::-1]
    gammon = wins & none_off & (soonest < _turns(pips_to_home + _FIRST_OFF, 3)[::-1])
    single = wins & ~(none_off & (latest < _turns(dice_to_home + 1, 4)[::-1]))
    stranded = (track_of(variant).across(holding(boards, 1)) & HOME).T[::-1] != 0
    backgammon = gammon & stranded & (variant.best_win > 2)
    return np.array([backgammon[0], gammon[0], single[0], single[1], gammon[1], backgammon[1]])


def _turns(work: Indices, per_roll: int) -> Indices:
    """On which turn each side gets its work done, counting both sides' turns. The first side's are odd."""
    turns: Indices = 2 * -(-work // per_roll) - np.array([[1], [0]])
    return turns
