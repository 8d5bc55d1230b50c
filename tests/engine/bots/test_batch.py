"""The array rules must agree with the referee's in every game."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine.bots.batch.boards import to_boards, to_position, turned
from engine.bots.batch.plays import results_of
from engine.bots.outcomes import PLAIN_POINTS, settle
from engine.bots.search import ROLLS
from engine.rules.ending import verdict
from engine.rules.plays import legal_plays
from engine.rules.position import Side
from engine.rules.variant import Verdict
from engine.rules.variants import VARIANTS

UNKNOWN_HOOKS = replace(
    VARIANTS["backgammon"],
    slug="house",
    step_rule=lambda checkers, source, target: "Full." if target > 6 and checkers[target] >= 3 else None,
    early_ending=lambda position: Verdict(1, 2, "crowded") if position[0].bar >= 3 else None,
)
EVERY_GAME = pytest.mark.parametrize("variant", [*VARIANTS.values(), UNKNOWN_HOOKS], ids=lambda v: v.slug)


def random_positions(variant, games):
    rng = Random(variant.slug)
    for _ in range(games):
        position = variant.position
        for _turn in range(400):
            yield position
            if verdict(variant, position):
                break
            plays = legal_plays(variant, position, rng.choice(ROLLS))
            position = (rng.choice(plays).position if plays else position)[::-1]


def assert_same_results(variant, positions, rolls):
    results = results_of(variant, to_boards(positions), np.array(rolls))
    found = [[] for _ in positions]
    for board, roll, used in zip(*results, strict=True):
        found[roll].append((to_position(board), used))
    for position, dice, ours in zip(positions, rolls, found, strict=True):
        plays = [(play.position, len(play.steps)) for play in legal_plays(variant, position, dice)]
        assert sorted(ours) == sorted(plays or [(position, 0)]), (position, dice)


@EVERY_GAME
def test_results_equal_the_engines(variant):
    positions = [each for each in random_positions(variant, 6) if not verdict(variant, each)]
    rng = Random(1)
    assert_same_results(variant, positions, [(rng.randint(1, 6), rng.randint(1, 6)) for _ in positions])


@pytest.mark.parametrize(
    "mover, other",
    [
        ({24: 10, 11: 1, 10: 1, 9: 1, 8: 1, 7: 1}, {24: 15}),
        ({24: 8, 13: 1, 11: 2, 10: 1, 9: 1, 8: 1, 7: 1}, {24: 15}),
        ({24: 8, 11: 1, 10: 1, 9: 1, 8: 1, 7: 1, 6: 2}, {24: 15}),
        ({24: 9, 23: 1, 22: 1, 21: 1, 20: 2, 5: 1}, {24: 14, 3: 1}),
    ],
)
def test_fevgas_wall_and_full_quarter(mover, other):
    assert_same_results(VARIANTS["fevga"], [(Side.of(mover), Side.of(other))] * len(ROLLS), ROLLS)


@EVERY_GAME
def test_endings_equal_the_engines(variant):
    positions = list(random_positions(variant, 8))
    boards = to_boards(positions)
    boards = np.concatenate([boards, turned(boards)])
    chances = np.zeros((6, len(boards)), np.float32)
    over = settle(variant, boards, chances)
    assert over.any()
    for board, ended, points in zip(boards, over, PLAIN_POINTS @ chances, strict=True):
        expected = verdict(variant, to_position(board))
        assert ended == bool(expected and expected.how != "blocked")
        if ended:
            capped = np.clip(points, -variant.best_win, variant.best_win)
            assert capped == (-expected.value if expected.winner else expected.value)
