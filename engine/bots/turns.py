"""Whole turns played at a glance, for look-ahead and self-play."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.bots.batch import hooks
from engine.bots.batch.boards import OFF, Boards, Flags, Floats, Indices, best_in_runs, turned
from engine.bots.batch.plays import Results, results_of
from engine.rules.variant import Variant

Judge = Callable[[Boards], Floats]
DOUBLES = np.repeat(np.arange(1, 7), 2).reshape(6, 2)


class Turns(NamedTuple):
    """Ways to play rolls: the board with the next side to roll first, and the mover's chances there."""

    boards: Boards
    rolls_again: Flags
    chances: Floats
    roll: Indices

    def pick(self, rows: Indices) -> "Turns":
        return Turns(self.boards[rows], self.rolls_again[rows], self.chances[:, rows], self.roll[rows])

    def best(self, payoffs: Floats) -> "Turns":
        """One turn for each roll: the one worth most, given what each outcome pays."""
        return self.pick(best_in_runs(self.roll, payoffs @ self.chances))


def turns_for(variant: Variant, judge: Judge, boards: Boards, dice: Indices, payoffs: Floats) -> Turns:
    """The ways in which the first side of each board can play its dice.

    A roll that earns a double and another roll gives one way: its best play, then its best double.
    """
    results = results_of(variant, boards, dice)
    earned = hooks.earns_double(variant, dice)[results.roll] & (results.dice_used == 2)
    turns = judged(variant, judge, results, earned)
    if not turns.rolls_again.any():
        return turns
    best = turns.best(payoffs)
    plain = turns.pick(np.flatnonzero(~best.rolls_again[turns.roll]))
    bonus = best.pick(np.flatnonzero(best.rolls_again))
    return _merged(plain, best_doubles(variant, judge, bonus, bonus.rolls_again, payoffs))


def best_doubles(variant: Variant, judge: Judge, turns: Turns, wanted: Flags, payoffs: Floats) -> Turns:
    """The same turns, with the best double named and played in each wanted one that goes on."""
    wanted = wanted & turns.rolls_again
    bonus = turns.pick(np.flatnonzero(wanted))
    if not len(bonus.roll):
        return turns
    doubles = named_doubles(variant, judge, bonus.boards)
    doubles = doubles._replace(roll=doubles.roll // 6).best(payoffs)._replace(roll=bonus.roll)
    return _merged(turns.pick(np.flatnonzero(~wanted)), doubles)


def named_doubles(variant: Variant, judge: Judge, boards: Boards) -> Turns:
    """The ways to play each of the six doubles on each board. One played in full earns another roll."""
    results = results_of(variant, np.repeat(boards, 6, axis=0), np.tile(DOUBLES, (len(boards), 1)))
    return judged(variant, judge, results, results.dice_used == 4)


def judged(variant: Variant, judge: Judge, results: Results, again: Flags) -> Turns:
    """Results as turns. `again` marks those after which the mover goes on, if the game does."""
    again = again & (results.boards[:, 0, OFF] < variant.checkers)
    boards = turned(results.boards)
    boards[again] = results.boards[again]
    chances = judge(boards)
    return Turns(boards, again, np.where(again, chances, chances[::-1]), results.roll)


def _merged(first: Turns, second: Turns) -> Turns:
    both = Turns(
        np.concatenate([first.boards, second.boards]),
        np.concatenate([first.rolls_again, second.rolls_again]),
        np.concatenate([first.chances, second.chances], axis=1),
        np.concatenate([first.roll, second.roll]),
    )
    return both.pick(np.argsort(both.roll, kind="stable"))
