"""What each outcome of the game is worth to one side, given the score and the cube.

Worth is an equity: winning a single game at the present cube is +1 and losing one is -1. In a match that is
a straight-line function of the chance of winning the match. Sessions and single games are played for points.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from engine.bots import match_equity
from engine.bots.batch.boards import Floats
from engine.bots.outcomes import TYPICAL_MARGINS
from engine.rules.match import MatchState
from engine.rules.rules import MAX_CUBE, Goal


@dataclass(frozen=True, slots=True)
class Stakes:
    #: The points for a win of the first, second and third grade, before the cube.
    grade_points: tuple[int, ...]
    #: The points that this side and the other still need. None when playing for points.
    away: tuple[int, int] | None
    match_has_cube: bool
    crawford_to_come: bool
    jacoby: bool
    cube: int
    #: 0 for this side, 1 for the other, None in the middle.
    owner: int | None
    #: The cube cannot be turned from this value. It is 1 in a game without doubling.
    cube_limit: int
    #: The cube value that equities are measured by. It stays put while looking ahead over doubles.
    unit: int

    @classmethod
    def of(cls, state: MatchState, seat: int) -> "Stakes":
        rules, game = state.rules, state.game
        away = rules.length - state.score[seat], rules.length - state.score[1 - seat]
        # Only a match from a file can be beyond the table, and that far out play is much as for points.
        in_table = rules.goal is Goal.POINTS and min(away) > 0 and max(away) <= match_equity.LONGEST
        best_win = rules.best_win(game.variant)
        return cls(
            grade_points=TYPICAL_MARGINS if rules.per_checker else (1, min(2, best_win), best_win),
            away=away if in_table else None,
            match_has_cube=rules.cube,
            crawford_to_come=rules.crawford and min(away) > 1,
            jacoby=rules.jacoby,
            cube=game.cube.value,
            owner=None if game.cube.owner is None else game.cube.owner ^ seat,
            cube_limit=(rules.cube_limit or MAX_CUBE) if rules.cube and not game.crawford else 1,
            unit=game.cube.value,
        )

    def turned(self) -> "Stakes":
        """The other side's view, in which every equity has the opposite sign."""
        away = self.away and (self.away[1], self.away[0])
        return replace(self, away=away, owner=None if self.owner is None else 1 - self.owner)

    def doubled(self) -> "Stakes":
        """After this side doubles and the other takes."""
        return replace(self, cube=2 * self.cube, owner=1)

    @property
    def may_double(self) -> bool:
        dead = self.away is not None and self.cube >= self.away[0]
        return self.owner != 1 and self.cube < self.cube_limit and not dead

    @property
    def trails_after_crawford(self) -> bool:
        """Any loss ends the match, so doubling costs this side nothing."""
        return self.away is not None and self.away[1] == 1 and self.may_double

    @property
    def payoffs(self) -> Floats:
        """The equity of each outcome, if the cube stays where it is."""
        return _payoffs(self)

    @property
    def cash(self) -> float:
        """The equity when the other side drops."""
        return self.equity_of(self.cube)

    def equity_of(self, points: int) -> float:
        """The equity of winning so many points, or of losing them when negative."""
        lost, won = self._scale()
        return (2 * self._worth(points) - won - lost) / (won - lost)

    def match_chance(self, equity: float) -> float | None:
        if self.away is None:
            return None
        lost, won = self._scale()
        return min(max((lost + won + equity * (won - lost)) / 2, 0.0), 1.0)

    def between_games(self) -> float | None:
        """The chance of winning the match from the score alone, before the game's first roll."""
        if self.away is None:
            return None
        if not self.match_has_cube:
            return self._worth(0)
        return self._with_cube(*self.away, crawford_to_come=self.cube_limit == 1)

    def _with_cube(self, away: int, other_away: int, crawford_to_come: bool) -> float:
        chance = match_equity.without_gammons if max(self.grade_points) == 1 else match_equity.with_cube
        return chance(away, other_away, crawford_to_come)

    def _scale(self) -> tuple[float, float]:
        points = self.unit * self.grade_points[0]
        return self._worth(-points), self._worth(points)

    def _worth(self, points: int) -> float:
        if self.away is None:
            return points
        away, other_away = self.away[0] - max(points, 0), self.away[1] + min(points, 0)
        if self.match_has_cube:
            return self._with_cube(away, other_away, self.crawford_to_come)
        return match_equity.without_cube(away, other_away, self.grade_points)


@lru_cache(maxsize=4096)
def _payoffs(stakes: Stakes) -> Floats:
    wins = (1, 1, 1) if stakes.jacoby and stakes.owner is None else stakes.grade_points
    points = [*reversed(wins), *(-each for each in wins)]
    return np.array([stakes.equity_of(each * stakes.cube) for each in points], np.float32)
