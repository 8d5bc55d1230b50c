"""Rates the choices in a match's state. Bots, hints and analysis all ask here."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.bots.batch.boards import OFF, Boards, Floats, to_boards
from engine.bots.batch.plays import Results
from engine.bots.cube import CubeEquities
from engine.bots.evaluators import Evaluator
from engine.bots.search import ROLL_SHARES, BudgetSpent, Search, Values, guiding_payoffs
from engine.bots.stakes import Stakes
from engine.bots.turns import Turns, best_doubles, judged, named_doubles
from engine.rules.game import Phase
from engine.rules.match import MatchState
from engine.rules.plays import legal_plays
from engine.rules.position import Play, Position, dice_to_play, seen_by

#: The most positions judged in looking ahead for one decision, which bounds its time.
BUDGET = 60_000
#: Nobody's 21 rolls come near this, so a bot always has an answer.
_NO_BUDGET = 10**9
#: The cube is looked at more deeply only when the decision is this close.
_CLOSE_CUBE = 0.08
_BONUS_PLAYS = 5


class Sieve(NamedTuple):
    """Which plays are worth one more roll of look-ahead: the best few that are near the best."""

    keep: int
    window: float


class Ratings(NamedTuple):
    """For each choice: its equity, its chances (a column), and how deeply it was looked at."""

    equities: Floats
    chances: Floats
    depths: list[int]

    @property
    def order(self) -> list[int]:
        return sorted(range(len(self.depths)), key=lambda n: (-self.equities[n], -self.depths[n]))


@dataclass(frozen=True)
class Thinker:
    """Thinks for the side on turn, whose equities these are. It looks one roll ahead for each sieve."""

    state: MatchState
    evaluator: Evaluator
    sieves: tuple[Sieve, ...] = ()

    @property
    def seat(self) -> int:
        assert self.state.game.turn is not None
        return self.state.game.turn

    @property
    def stakes(self) -> Stakes:
        return Stakes.of(self.state, self.seat)

    @property
    def position(self) -> Position:
        return seen_by(self.seat, self.state.game.position)

    @property
    def board(self) -> Boards:
        return to_boards([self.position])

    def for_other_side(self) -> "Thinker":
        """As if it were the other side's turn."""
        return replace(self, state=replace(self.state, game=replace(self.state.game, turn=1 - self.seat)))

    def plays(self) -> list[Play]:
        """The legal plays, or the one way to pass."""
        game = self.state.game
        assert game.dice is not None
        return legal_plays(game.variant, self.position, game.dice) or [Play((), self.position)]

    def rate_plays(self, plays: Sequence[Play], played: int | None = None) -> Ratings:
        """`played` is looked at as deeply as the best play is, so that the two can be compared."""
        game = self.state.game
        assert game.dice is not None
        dice = dice_to_play(game.dice)
        used = np.array([len(play.steps) for play in plays])
        results = Results(to_boards(play.position for play in plays), np.arange(len(plays)), used)
        bonus = dice == game.variant.bonus_roll
        turns = judged(game.variant, self._glance, results, (used == len(dice)) & (bonus or game.named))
        if bonus:
            turns = self._with_doubles(turns, played)
        ratings = self._rate(turns, played)
        # When nothing else tells plays apart, as in a game already decided, take checkers off.
        return ratings._replace(equities=ratings.equities + results.boards[:, 0, OFF] * np.float32(1e-5))

    def rate_named_doubles(self, played: int | None = None) -> Ratings:
        """The doubles from 1-1 to 6-6, each played as well as it can be."""
        turns = named_doubles(self.state.game.variant, self._glance, self.board)
        return self._rate(turns.best(guiding_payoffs(self.stakes)), played)

    def rolls(self) -> Values:
        """After each of the 21 rolls: with the cube as it is and, if it may be turned, after a take."""
        return self._search(_NO_BUDGET).by_roll(self.board, self._cubes(), 0)

    def cube(self, rolls: Values | None = None) -> tuple[CubeEquities, int]:
        """The equities of the cube decision, and their depth: one roll ahead at least."""
        equities, depth = self._cube_equities(self.rolls() if rolls is None else rolls), 1
        search = self._search(BUDGET)
        with suppress(BudgetSpent):
            while depth < len(self.sieves) and self._is_close(equities):
                equities = self._cube_equities(search.by_roll(self.board, self._cubes(), depth))
                depth += 1
        return equities, depth

    def playing_on(self) -> float:
        """The equity of going on with the game, from wherever a resignation has halted it."""
        game = self.state.game
        phase = game.offer.resume if game.offer else game.phase
        if phase is Phase.MOVE:
            return float(self.rate_plays(self.plays()).equities.max())
        if phase is Phase.NAME_DOUBLE:
            return float(self.rate_named_doubles().equities.max())
        cube, _ = self.cube()
        return max(cube.no_double, cube.doubled) if self.stakes.may_double else cube.no_double

    def _search(self, budget: int) -> Search:
        return Search(self.state.game.variant, self.evaluator, budget)

    def _glance(self, boards: Boards) -> Floats:
        return self._search(0).glance(boards)

    def _with_doubles(self, turns: Turns, played: int | None) -> Turns:
        """Plays of the bonus roll. Only the likeliest are followed through their named double."""
        payoffs = guiding_payoffs(self.stakes)
        followed = turns.roll == played
        followed[np.argsort(-payoffs @ turns.chances)[:_BONUS_PLAYS]] = True
        return best_doubles(self.state.game.variant, self._glance, turns, followed, payoffs)

    def _cubes(self) -> list[Stakes]:
        stakes = self.stakes
        # A file may hold a double that our rules would not allow.
        turnable = stakes.may_double or self.state.game.phase is Phase.CUBE
        return [stakes, stakes.doubled()] if turnable else [stakes]

    def _cube_equities(self, rolls: Values) -> CubeEquities:
        means = rolls.equities @ ROLL_SHARES
        return CubeEquities(float(means[0]), float(means[-1]), self.stakes.cash)

    def _is_close(self, cube: CubeEquities) -> bool:
        rival = cube.drop if self.state.game.phase is Phase.CUBE else cube.no_double
        choice = cube.take if self.state.game.phase is Phase.CUBE else cube.doubled
        return abs(choice - rival) < _CLOSE_CUBE

    def _rate(self, turns: Turns, played: int | None) -> Ratings:
        search, stakes = self._search(BUDGET), [self.stakes]
        chances, (equities,) = search.after(turns, stakes, 0)
        depths, rows = np.zeros(len(equities), np.intp), np.arange(len(equities))
        with suppress(BudgetSpent):
            for depth, sieve in enumerate(self.sieves, 1):
                rows = rows[np.argsort(-equities[rows], kind="stable")][: sieve.keep]
                rows = rows[equities[rows] >= equities[rows[0]] - sieve.window]
                if played is not None and played not in rows:
                    rows = np.append(rows, played)
                if len(rows) == 1:
                    break
                deeper = search.after(turns.pick(rows), stakes, depth)
                # Plays that were sieved out keep their distance from the one that led.
                equities += deeper.equities[0, 0] - equities[rows[0]]
                chances[:, rows], equities[rows], depths[rows] = deeper.chances, deeper.equities[0], depth
        return Ratings(equities, chances, depths.tolist())
