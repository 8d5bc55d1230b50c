"""Seeded random matches, played through the referee."""

import random
from dataclasses import replace

from engine.rules import events as ev
from engine.rules import referee
from engine.rules.actions import Action, Kind, legal_actions
from engine.rules.match import new_match
from engine.rules.plays import legal_plays
from engine.rules.position import seen_by

WEIGHTS = {
    Kind.ROLL: 100,
    Kind.MOVE: 100,
    Kind.DOUBLE: 5,
    Kind.RESIGN: 1,
    Kind.TAKE: 2,
    Kind.DROP: 1,
    Kind.ACCEPT: 2,
    Kind.REJECT: 1,
    Kind.NAME_DOUBLE: 100,
    Kind.FORFEIT: 0,
}


def play_match(rules, seed, actions=100_000):
    """The final state and the log. With few `actions`, the match is left unfinished."""
    rng = random.Random(seed)

    def dice(_number):
        return rng.randint(1, 6), rng.randint(1, 6)

    state, log = referee.start(new_match(rules), dice)
    for _ in range(actions):
        if state.over:
            break
        state, events = referee.act(state, state.to_act, _choose(state, rng), dice)
        log += events
    return state, log


def _choose(state, rng):
    game, kinds = state.game, legal_actions(state, state.to_act)
    [kind] = rng.choices(kinds, [WEIGHTS[kind] for kind in kinds])
    if kind is Kind.MOVE:
        return Action.move(
            rng.choice(legal_plays(game.variant, seen_by(game.turn, game.position), game.dice))
        )
    return Action(kind, value=rng.randint(1, state.rules.best_win(game.variant)), die=rng.randint(1, 6))


def on_paper(events):
    """What a transcript can tell of a log: no tied openings, offers, order of dice or order of steps."""
    kept = []
    for event in events:
        match event:
            case ev.OpeningRolled(dice) if dice[0] == dice[1]:
                pass
            case ev.Resigned() | ev.Rejected():
                pass
            case ev.Rolled(dice=dice):
                kept.append(replace(event, dice=sorted(dice)))
            case ev.Moved(seat, steps):
                hits = sorted(step.target for step in steps if step.hit)
                kept.append((seat, sorted(step[:2] for step in steps), hits))
            case _:
                kept.append(event)
    return kept
