"""Looking ahead over the 21 rolls, with the cube.

At depth 0 a position is worth what the evaluator says. Each further depth averages over the next roll, played
in the way that looks best at a glance. Depth counts as GNU Backgammon's plies do.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.bots.batch.boards import Boards, Floats
from engine.bots.cube import cubeful
from engine.bots.evaluators import Evaluator
from engine.bots.outcomes import OUTCOMES, settle
from engine.bots.races import is_race, without_the_impossible
from engine.bots.stakes import Stakes
from engine.bots.turns import Turns, turns_for
from engine.rules.variant import Variant

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
ROLL_SHARES = np.array([1 if high == low else 2 for high, low in ROLLS], np.float32) / 36
# How nearly a real cube is a live one. In a race one roll swings the game further, so it is less so.
_LIVELINESS_IN_CONTACT, _LIVELINESS_IN_A_RACE = np.float32(0.68), np.float32(0.62)


class BudgetSpent(Exception):
    """Going on would judge more positions than this decision may."""


class Values(NamedTuple):
    """For some boards: their chances, and one row of equities for each state of the cube that was asked."""

    chances: Floats
    equities: Floats


class Search:
    """The thinking for one decision. `budget` bounds the positions judged while looking ahead."""

    def __init__(self, variant: Variant, evaluator: Evaluator, budget: int) -> None:
        self.variant = variant
        self.evaluator = evaluator
        self.budget = budget

    def glance(self, boards: Boards) -> Floats:
        """The chances at depth 0."""
        return without_the_impossible(self.variant, boards, self.evaluator.chances(boards))

    def after(self, turns: Turns, cubes: Sequence[Stakes], depth: int) -> Values:
        """What each turn leaves to the side that played it."""
        chances = np.empty_like(turns.chances)
        equities = np.empty((len(cubes), len(turns.roll)), np.float32)
        if len(rows := np.flatnonzero(turns.rolls_again)):
            mine = self._before_roll(turns.boards[rows], turns.chances[:, rows], cubes, depth)
            chances[:, rows], equities[:, rows] = mine
        if len(rows := np.flatnonzero(~turns.rolls_again)):
            turned = [stakes.turned() for stakes in cubes]
            theirs = self._before_roll(turns.boards[rows], turns.chances[::-1, rows], turned, depth)
            chances[:, rows], equities[:, rows] = theirs.chances[::-1], -theirs.equities
        return Values(chances, equities)

    def by_roll(self, boards: Boards, cubes: Sequence[Stakes], depth: int) -> Values:
        """What the first side has after each roll: 21 columns a board."""
        dice = np.tile(ROLLS, (len(boards), 1))
        payoffs = guiding_payoffs(cubes[0])
        turns = turns_for(self.variant, self._judge, np.repeat(boards, len(ROLLS), axis=0), dice, payoffs)
        return self.after(turns.best(payoffs), cubes, depth)

    def _before_roll(self, boards: Boards, chances: Floats, cubes: Sequence[Stakes], depth: int) -> Values:
        """The first side may double, and both sides handle the cube well."""
        doubling = [row for row, stakes in enumerate(cubes) if stakes.may_double]
        chances, equities = self._rolling(
            boards, chances, [*cubes, *(cubes[n].doubled() for n in doubling)], depth
        )
        for row, taken in zip(doubling, equities[len(cubes) :], strict=True):
            equities[row] = np.maximum(equities[row], np.minimum(taken, cubes[row].cash))
        return Values(chances, equities[: len(cubes)])

    def _rolling(self, boards: Boards, chances: Floats, cubes: Sequence[Stakes], depth: int) -> Values:
        """The first side rolls without doubling."""
        if depth == 0:
            liveliness = np.where(
                is_race(self.variant, boards), _LIVELINESS_IN_A_RACE, _LIVELINESS_IN_CONTACT
            )
            return Values(chances, np.array([cubeful(stakes, chances, liveliness) for stakes in cubes]))
        chances = chances.copy()
        going_on = np.flatnonzero(~settle(self.variant, boards, chances))
        equities = np.array([stakes.payoffs @ chances for stakes in cubes])
        if len(going_on):
            rolls = self.by_roll(boards[going_on], cubes, depth - 1)
            chances[:, going_on] = rolls.chances.reshape(OUTCOMES, -1, len(ROLLS)) @ ROLL_SHARES
            equities[:, going_on] = rolls.equities.reshape(len(cubes), -1, len(ROLLS)) @ ROLL_SHARES
        return Values(chances, equities)

    def _judge(self, boards: Boards) -> Floats:
        self.budget -= len(boards)
        if self.budget < 0:
            raise BudgetSpent
        return self.glance(boards)


def guiding_payoffs(stakes: Stakes) -> Floats:
    """What to play for at a glance. Under the Jacoby rule gammons will count again once the cube turns."""
    return stakes.doubled().payoffs if stakes.jacoby and stakes.owner is None else stakes.payoffs
