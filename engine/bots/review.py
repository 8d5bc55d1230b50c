"""Rates every decision and every roll of a finished match."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.bots.batch.boards import Floats
from engine.bots.cube import CubeEquities
from engine.bots.difficulty import difficulty
from engine.bots.evaluators import Evaluator
from engine.bots.search import ROLL_SHARES, ROLLS
from engine.bots.stakes import Stakes
from engine.bots.thinker import Ratings, Sieve, Thinker
from engine.notation.plays import write_play
from engine.rules import events as ev
from engine.rules.ending import verdict
from engine.rules.game import Phase
from engine.rules.match import MatchState, apply, new_match
from engine.rules.position import Play, Position, Roll, seen_by
from engine.rules.rules import Goal, Rules
from engine.rules.variant import Variant

#: Choices that all lie within this are no decision, just as a forced play is none.
TRIVIAL = 0.001
#: Not doubling is a decision only when doubling is within this of being right.
OBVIOUS_CUBE = 0.2
SIEVE = Sieve(3, 0.06)
_MIXED = np.array([high != low for high, low in ROLLS])


@dataclass(frozen=True)
class Choice:
    played: str
    best: str
    loss: float
    depth: int
    #: For a checker play, with the mover first.
    best_play: Play | None = None
    #: See `engine.bots.difficulty`.
    difficulty: float = 0.0


@dataclass(frozen=True)
class Decision:
    """`index` is that of the event that shows the choice. A double that was not made shows in the roll."""

    index: int
    game: int
    seat: int
    kind: Literal["checker", "double", "take"]
    choice: Choice
    engine: Evaluator


@dataclass(frozen=True)
class Luck:
    """How much better than the average roll this one was, in equity."""

    index: int
    seat: int
    equity: float
    engine: Evaluator


@dataclass(frozen=True)
class Standing:
    """Seat 0's chance after an event: of winning the match, or the game when playing for points."""

    index: int
    game: int
    chance: float


Finding = Decision | Luck | Standing


def review(
    rules: Rules, events: Iterable[ev.Event], evaluator_for: Callable[[Variant], Evaluator], depth: int = 1
) -> Iterator[Finding]:
    """Findings in the order of the log. A play that was illegal, or is unknown, is passed over."""
    state = new_match(rules)
    for index, event in enumerate(events):
        after = apply(state, event)
        yield from _Moment(index, state, after, evaluator_for(after.game.variant), depth).findings(event)
        state = after


@dataclass(frozen=True)
class _Moment:
    index: int
    before: MatchState
    after: MatchState
    evaluator: Evaluator
    depth: int

    def findings(self, event: ev.Event) -> Iterable[Finding]:
        match event:
            case ev.GameStarted():
                return [self._standing(0, Stakes.of(self.after, 0).between_games(), 0.5)]
            case ev.MatchOver(winner) if winner is not None and self.after.rules.goal is Goal.POINTS:
                return [Standing(self.index, self.after.game.number, float(winner == 0))]
        game = self.before.game
        if game.phase is Phase.OVER or verdict(game.variant, game.position):
            return []
        match event:
            case ev.OpeningRolled(dice) if self.after.game.phase is Phase.MOVE:
                return self._opening_roll(dice)
            case ev.Rolled(seat, dice):
                return self._roll(seat, dice)
            case ev.Moved(seat) | ev.Passed(seat) | ev.PositionSet(seat) if self._has_dice(seat):
                return self._play(seen_by(seat, self.after.game.position))
            case ev.DoubleNamed(_, die):
                return self._named_double(die)
            case ev.Doubled():
                return self._double()
            case ev.Took() | ev.Dropped() if game.phase is Phase.CUBE:
                return self._answer(took=isinstance(event, ev.Took))
        return []

    def _has_dice(self, seat: int) -> bool:
        return self.before.game.phase is Phase.MOVE and self.before.game.turn == seat

    def _thinker(self, state: MatchState) -> Thinker:
        return Thinker(state, self.evaluator, (SIEVE,) * self.depth)

    def _opening_roll(self, dice: Roll) -> Iterator[Finding]:
        """Either side might have had any mixed roll, so the average is taken over both."""
        thinker = self._thinker(self.after)
        mine, theirs = thinker.rolls().equities[0], thinker.for_other_side().rolls().equities[0]
        average = (mine[_MIXED].mean() - theirs[_MIXED].mean()) / 2
        yield Luck(self.index, thinker.seat, _of_roll(mine, dice) - float(average), self.evaluator)

    def _roll(self, seat: int, dice: Roll) -> Iterator[Finding]:
        thinker = self._thinker(self.after)
        rolls = thinker.rolls()
        if self.before.game.phase is Phase.ROLL and thinker.stakes.may_double:
            cube, depth = thinker.cube(rolls)
            if _is_a_cube_decision(cube):
                yield self._on_doubling(seat, cube, depth, doubled=False)
        equities = rolls.equities[0]
        yield Luck(self.index, seat, _of_roll(equities, dice) - float(equities @ ROLL_SHARES), self.evaluator)

    def _play(self, position: Position) -> Iterator[Finding]:
        thinker = self._thinker(self.before)
        plays = thinker.plays()
        played = next((n for n, play in enumerate(plays) if play.position == position), None)
        if played is None:
            return
        ratings = thinker.rate_plays(plays, played)
        best = ratings.order[0]
        yield from self._choice(ratings, played, lambda n: write_play(plays[n].steps), plays[best])
        chance = thinker.stakes.match_chance(float(ratings.equities[played]))
        yield self._standing(thinker.seat, chance, float(ratings.chances[:3, played].sum()))

    def _named_double(self, die: int) -> Iterator[Finding]:
        ratings = self._thinker(self.before).rate_named_doubles(die - 1)
        return self._choice(ratings, die - 1, lambda n: f"name {n + 1}-{n + 1}", None)

    def _choice(
        self, ratings: Ratings, played: int, write: Callable[[int], str], best_play: Play | None
    ) -> Iterator[Decision]:
        if np.ptp(ratings.equities) >= TRIVIAL:
            best, game = ratings.order[0], self.before.game
            assert game.turn is not None
            loss = float(ratings.equities[best] - ratings.equities[played])
            hard = difficulty(ratings.equities)
            choice = Choice(write(played), write(best), loss, ratings.depths[played], best_play, hard)
            yield Decision(self.index, game.number, game.turn, "checker", choice, self.evaluator)

    def _double(self) -> Iterator[Finding]:
        thinker = self._thinker(self.after)
        yield self._on_doubling(thinker.seat, *thinker.cube(), doubled=True)

    def _on_doubling(self, seat: int, cube: CubeEquities, depth: int, doubled: bool) -> Decision:
        loss = max(cube.no_double, cube.doubled) - (cube.doubled if doubled else cube.no_double)
        played, other = ("double", "no double") if doubled else ("no double", "double")
        choice = Choice(
            played,
            other if loss else played,
            loss,
            depth,
            difficulty=difficulty([cube.no_double, cube.doubled]),
        )
        return Decision(self.index, self.before.game.number, seat, "double", choice, self.evaluator)

    def _answer(self, took: bool) -> Iterator[Finding]:
        thinker = self._thinker(self.before)
        cube, depth = thinker.cube()
        loss = (cube.take if took else cube.drop) - cube.doubled
        played, other = ("take", "drop") if took else ("drop", "take")
        choice = Choice(
            played, other if loss else played, loss, depth, difficulty=difficulty([-cube.take, -cube.drop])
        )
        yield Decision(self.index, self.before.game.number, 1 - thinker.seat, "take", choice, self.evaluator)

    def _standing(self, seat: int, match_chance: float | None, game_chance: float) -> Standing:
        chance = game_chance if match_chance is None else match_chance
        return Standing(self.index, self.after.game.number, 1 - chance if seat else chance)


def _of_roll(equities: Floats, dice: Roll) -> float:
    return float(equities[ROLLS.index((max(dice), min(dice)))])


def _is_a_cube_decision(cube: CubeEquities) -> bool:
    """Waiting does not count when it is obvious, or makes no difference, or the game is as good as lost."""
    gain = cube.doubled - cube.no_double
    return gain >= TRIVIAL or (-OBVIOUS_CUBE < gain <= -TRIVIAL and cube.no_double > -0.9)
