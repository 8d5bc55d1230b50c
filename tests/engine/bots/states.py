"""States of a match, set up directly. Seat 0 is on turn."""

from dataclasses import replace
from random import Random

from engine.bots.player import choose_action
from engine.notation.layout import read_layout
from engine.rules.game import Cube, Game, Offer, Phase
from engine.rules.match import MatchState
from engine.rules.rules import Goal
from tests.engine.rules.players import rules_for


def money(*games, **settings):
    return rules_for(*games, goal=Goal.GAMES, length=5, **settings)


def state_of(layout=None, rules=None, dice=None, score=(0, 0), cube=(1, None), **game):
    rules = rules or money()
    variant = rules.variant(1)
    position = read_layout(layout) if layout else variant.position
    fields = {"phase": Phase.MOVE if dice else Phase.ROLL, "turn": 0, "dice": dice, "cube": Cube(*cube)}
    return MatchState(rules, Game(1, variant, position, **fields | game), score)


def doubled(state):
    return replace(state, game=replace(state.game, phase=Phase.CUBE))


def resigned(state, value):
    offer = Offer(value, state.game.phase)
    return replace(state, game=replace(state.game, phase=Phase.RESIGNATION, offer=offer))


def decision(state, level="hard", seed=0):
    return choose_action(level, state, Random(seed)).kind
