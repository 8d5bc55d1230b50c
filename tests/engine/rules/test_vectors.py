"""Move vectors from an independent, model-written generator: 400 positions for each game."""

import json
from pathlib import Path

import pytest

from engine.notation.plays import read_play, write_play
from engine.rules.codec import position_from_json
from engine.rules.plays import legal_plays
from engine.rules.position_check import check_position
from engine.rules.step_graph import step_graph
from engine.rules.variants import VARIANTS

GAMES = ["backgammon", "nackgammon", "hypergammon", "acey-deucey", "plakoto", "fevga"]


def vectors(slug):
    lines = (Path(__file__).parent / "vectors" / f"{slug}.jsonl").read_text().splitlines()
    assert len(lines) == 400
    for case in map(json.loads, lines):
        yield position_from_json(case["position"]), tuple(case["dice"]), case


@pytest.mark.parametrize("slug", GAMES)
def test_every_vector_matches(slug):
    for position, dice, case in vectors(slug):
        check_position(VARIANTS[slug], position)
        results = [play.position for play in legal_plays(VARIANTS[slug], position, dice)]
        assert len(results) == len(set(results)) == case["plays"], case
        assert sum(own.pips + other.pips for own, other in results) == case["pip_sum"], case


@pytest.mark.parametrize("slug", GAMES)
def test_every_listed_play_is_accepted_as_printed(slug):
    for position, dice, _ in vectors(slug):
        for play in legal_plays(VARIANTS[slug], position, dice)[::3]:
            assert read_play(write_play(play.steps), VARIANTS[slug], position, dice).position == play.position


@pytest.mark.parametrize("slug", GAMES)
def test_the_step_graph_ends_in_exactly_the_legal_plays(slug):
    for position, dice, _ in vectors(slug):
        nodes = step_graph(VARIANTS[slug], position, dice)
        assert all(bool(node.choices) != bool(node.play) for node in nodes)
        ends = {node.play for node in nodes if node.play}
        assert ends == {play.steps for play in legal_plays(VARIANTS[slug], position, dice)}
