from random import Random

import numpy as np
import pytest

from engine.bots.batch.boards import to_boards
from engine.bots.races import is_race, without_the_impossible
from engine.notation.layout import read_layout
from engine.rules.ending import verdict
from engine.rules.plays import legal_plays
from engine.rules.position import Side
from engine.rules.variants import VARIANTS

BACKGAMMON = VARIANTS["backgammon"]
POINTS = (3, 2, 1, -1, -2, -3)


def outcomes(position):
    chances = without_the_impossible(BACKGAMMON, to_boards([position]), np.full((6, 1), 1 / 6, np.float32))
    return {points for points, chance in zip(POINTS, chances[:, 0], strict=True) if chance}


@pytest.mark.parametrize(
    "layout, expected",
    [
        ("1:2 off:13 / 1:1 off:14", {1}),
        ("1:5 off:10 / 1:1 off:14", {-1}),
        ("1:3 off:12 / 1:1 off:14", {1, -1}),
        ("1:2 off:13 / 13:5 6:10", {2}),
        ("24:2 13:5 8:3 6:5", set(POINTS)),
    ],
)
def test_what_is_left(layout, expected):
    assert outcomes(read_layout(layout)) == expected


def test_nothing_that_the_best_or_worst_dice_bring_is_struck_out():
    rng = Random(1)

    def side(rear):
        left = rng.choice([1, 2, 3, 5, 8, 15, 15])
        points = [rng.randint(1, rear if left == 15 else 6) for _ in range(left)]
        return Side.of({point: points.count(point) for point in points}, off=15 - left)

    for _ in range(150):
        start = position = side(rng.randint(6, 9)), side(rng.randint(6, 12))
        assert is_race(BACKGAMMON, to_boards([start]))[0]
        dice, seat = [rng.choice([(2, 1), (1, 1), (6, 6)]) for _ in range(2)], 0
        while not (ended := verdict(BACKGAMMON, position)):
            position, seat = (
                rng.choice(legal_plays(BACKGAMMON, position, dice[seat])).position[::-1],
                1 - seat,
            )
        assert ended.value * (1 if ended.winner == seat else -1) in outcomes(start), start
