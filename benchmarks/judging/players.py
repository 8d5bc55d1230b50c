"""Deciders for `play_match`."""

from functools import partial
from random import Random

from engine.bots.player import choose_action
from engine.bots.table import Decider
from engine.rules.actions import Action, Kind
from engine.rules.game import Phase
from engine.rules.match import MatchState
from engine.rules.plays import legal_plays
from engine.rules.position import seen_by


def player(name: str) -> Decider:
    """A level, or `random`."""
    return at_random if name == "random" else partial(choose_action, name)


def at_random(state: MatchState, rng: Random) -> Action:
    """Any legal play, each as likely as the next. It never doubles and always takes."""
    game = state.game
    if game.phase is Phase.MOVE and game.dice and game.turn is not None:
        return Action.move(
            rng.choice(legal_plays(game.variant, seen_by(game.turn, game.position), game.dice))
        )
    if game.phase is Phase.NAME_DOUBLE:
        return Action(Kind.NAME_DOUBLE, die=rng.randint(1, 6))
    return Action(Kind.TAKE if game.phase is Phase.CUBE else Kind.ROLL)
