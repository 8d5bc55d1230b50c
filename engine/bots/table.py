"""Plays a whole match between two deciders, through the referee and without a server."""

from collections.abc import Callable, Sequence
from random import Random

from engine.rules import referee
from engine.rules.actions import Action
from engine.rules.dice import Dice
from engine.rules.events import Event
from engine.rules.match import MatchState, new_match
from engine.rules.rules import Rules

Decider = Callable[[MatchState, Random], Action]


def play_match(rules: Rules, seats: Sequence[Decider], seed: int) -> tuple[MatchState, list[Event]]:
    """The final state and the log. The seed fixes the dice and the deciders' noise."""
    dice, rng = Dice(seed.to_bytes(32, "big")), Random(seed)
    state, events = referee.start(new_match(rules), dice)
    while (seat := state.to_act) is not None:
        state, more = referee.act(state, seat, seats[seat](state, rng), dice)
        events += more
    return state, events
