"""Stand-ins for players and dice."""

import random

from engine.notation.layout import read_layout
from engine.notation.plays import read_spans
from engine.rules import referee
from engine.rules.actions import Action, Kind, legal_actions
from engine.rules.match import new_match
from engine.rules.plays import legal_plays
from engine.rules.position import seen_by
from engine.rules.rules import Rules
from engine.rules.variants import VARIANTS


def rules_for(*games, **settings):
    """The usual rules of these games, with `start` as a layout."""
    variants = [VARIANTS[slug] for slug in games or ["backgammon"]]
    cube = settings.get("cube", all(variant.cube for variant in variants))
    usual = {
        "games": tuple(variant.slug for variant in variants),
        "cube": cube,
        "crawford": cube and "goal" not in settings,
        "gammons": all(variant.best_win > 1 for variant in variants),
    }
    if "start" in settings:
        settings["start"] = read_layout(settings["start"])
    return Rules(**usual | settings).checked()


def random_action(state, rng, cube=True):
    """Mostly the ordinary action, and now and then a double or a resignation."""
    seat, game = state.to_act, state.game
    kinds = legal_actions(state, seat)
    if cube and Kind.DOUBLE in kinds and rng.random() < 0.05:
        return Action(Kind.DOUBLE)
    if cube and Kind.RESIGN in kinds and rng.random() < 0.005:
        return Action(Kind.RESIGN, value=rng.randint(1, state.rules.best_win(game.variant)))
    if Kind.MOVE in kinds:
        return Action.move(rng.choice(legal_plays(game.variant, seen_by(seat, game.position), game.dice)))
    answers = [kind for kind in kinds if kind not in (Kind.DOUBLE, Kind.RESIGN, Kind.FORFEIT)]
    return Action(rng.choice(answers), die=rng.randint(1, 6))


class Scripted:
    """A match with dice that are given in advance, and seeded after that."""

    def __init__(self, rules, *rolls, score=(0, 0), seed=0):
        self.rolls, self.rng = list(rolls), random.Random(seed)
        self.state, self.log = new_match(rules), []
        for seat, points in enumerate(score):
            if points:
                self._keep(referee.award(self.state, seat, points))
        self._keep(referee.start(self.state, self.dice))

    def dice(self, number):
        while len(self.rolls) <= number:
            self.rolls.append((self.rng.randint(1, 6), self.rng.randint(1, 6)))
        return self.rolls[number]

    def act(self, action, seat=None, **fields):
        """`action` is an `Action`, a kind's name or a play."""
        if isinstance(action, str):
            action = (
                Action(Kind.MOVE, read_spans(action)) if "/" in action else Action(Kind(action), **fields)
            )
        self._keep(referee.act(self.state, self.state.to_act if seat is None else seat, action, self.dice))
        return self

    def _keep(self, outcome):
        self.state, self.latest = outcome
        self.log += self.latest

    @property
    def game(self):
        return self.state.game

    @property
    def choices(self):
        return legal_actions(self.state, self.state.to_act)

    @property
    def happened(self):
        """The types of the events that the last action caused."""
        return [event.type for event in self.latest]

    def any_move(self):
        return random_action(self.state, self.rng, cube=False)
