"""A match's state, as a fold over its events."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from engine.rules import events as ev
from engine.rules.game import Game, apply_to_game
from engine.rules.rules import Rules
from engine.rules.variants import variant_named


@dataclass(frozen=True, slots=True)
class MatchState:
    rules: Rules
    game: Game
    score: ev.Score = (0, 0)
    #: Pairs of dice used so far, which is also the number of the next roll.
    rolls: int = 0
    #: Finished games that had a winner.
    decided: int = 0
    #: The Crawford game is being played, or has been.
    crawford_reached: bool = False
    last_game: ev.GameOver | None = None
    over: bool = False
    winner: int | None = None

    @property
    def to_act(self) -> int | None:
        return self.game.to_act


def new_match(rules: Rules) -> MatchState:
    """The board set up for the first game, before anything has happened."""
    variant = rules.variant(1)
    return MatchState(rules, Game(1, variant, rules.start or variant.position))


def apply(state: MatchState, event: ev.Event) -> MatchState:
    """The state after an event. The event is trusted: judging actions is the referee's job."""
    game = apply_to_game(state.game, event)
    match event:
        case ev.Rolled() | ev.OpeningRolled():
            return replace(state, game=game, rolls=state.rolls + 1)
        case ev.GameStarted(number, variant, position, score, crawford, starter):
            game = Game(number, variant_named(variant), position, crawford, turn=starter)
            return replace(state, game=game, score=score, crawford_reached=state.crawford_reached or crawford)
        case ev.GameOver(winner=winner, score=score):
            return replace(
                state, game=game, score=score, decided=state.decided + (winner is not None), last_game=event
            )
        case ev.PointsAwarded(score=score):
            return replace(state, score=score)
        case ev.MatchOver(winner, score):
            return replace(state, game=game, score=score, over=True, winner=winner)
    return replace(state, game=game)


def replay(rules: Rules, events: Iterable[ev.Event]) -> MatchState:
    return reduce(apply, events, new_match(rules))
