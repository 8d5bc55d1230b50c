"""Properties of whole matches of random play, in every game."""

import json
import random

import pytest

from engine.notation.plays import read_play, write_play
from engine.rules import codec
from engine.rules.errors import Illegal
from engine.rules.game import Phase
from engine.rules.match import replay
from engine.rules.plays import legal_plays
from engine.rules.position import seen_by
from engine.rules.position_check import check_position
from engine.rules.spans import Span, plays_matching
from engine.rules.variants import VARIANTS
from tests.engine.rules.players import Scripted, random_action, rules_for


def states(match):
    for _ in range(20_000):
        if match.state.over:
            return
        yield match.state
        match.act(random_action(match.state, match.rng))
    pytest.fail("The match did not end.")


def turns(slug, seeds):
    for seed in seeds:
        for state in states(Scripted(rules_for(slug, length=1), seed=seed)):
            if state.game.phase is Phase.MOVE:
                yield seen_by(state.game.turn, state.game.position), state.game.dice


def through_json(data):
    return json.loads(json.dumps(data))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("slug", VARIANTS)
def test_matches_end_keep_their_checkers_and_replay(slug, seed):
    match = Scripted(rules_for(slug, length=2), seed=seed)
    rules = codec.rules_from_json(through_json(codec.rules_to_json(match.state.rules)))
    for state in states(match):
        check_position(state.game.variant, state.game.position)
        assert codec.state_from_json(rules, through_json(codec.state_to_json(state))) == state
    assert match.state.score[match.state.winner] == 2
    log = [codec.event_from_json(through_json(codec.event_to_json(event))) for event in match.log]
    assert replay(rules, log) == match.state


@pytest.mark.parametrize("slug", VARIANTS)
def test_every_listed_play_is_accepted_as_printed_and_in_reverse(slug):
    for position, dice in turns(slug, [7]):
        for play in legal_plays(VARIANTS[slug], position, dice):
            for steps in (play.steps, play.steps[::-1]):
                assert read_play(write_play(steps), VARIANTS[slug], position, dice).position == play.position


@pytest.mark.parametrize("slug", VARIANTS)
def test_nothing_else_is_accepted(slug):
    rng, outcomes = random.Random(slug), set()
    for position, dice in turns(slug, [8, 9]):
        legal = {play.position for play in legal_plays(VARIANTS[slug], position, dice)}
        sources = [25, *(point for point in range(1, 25) if position[0].on(point))]
        for _ in range(12):
            chosen = rng.choices(sources, k=rng.randint(1, 4 if dice[0] == dice[1] else 2))
            spans = [Span(source, max(0, source - rng.choice([*dice, sum(dice)]))) for source in chosen]
            try:
                assert {
                    play.position for play in plays_matching(VARIANTS[slug], position, dice, spans)
                } <= legal
                outcomes.add("accepted")
            except Illegal:
                outcomes.add("refused")
    assert outcomes == {"accepted", "refused"}


@pytest.mark.parametrize("slug", ["backgammon", "nackgammon", "hypergammon"])
def test_open_sage_finds_the_same_plays(slug):
    bgsage = pytest.importorskip("bgsage", reason="Open Sage has no build for this platform")

    def as_board(position):
        own, other = position
        return (other.bar, *(a - b for a, b in zip(own.points, other.points[::-1], strict=True)), own.bar)

    for position, dice in turns(slug, range(10)):
        theirs = {tuple(board) for board in bgsage.possible_moves(list(as_board(position)), *dice)}
        assert {as_board(play.position) for play in legal_plays(VARIANTS[slug], position, dice)} == theirs
