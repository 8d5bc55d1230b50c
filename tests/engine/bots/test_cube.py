"""The score and the cube, against figures that can be worked out by hand."""

from itertools import product

import numpy as np
import pytest

from engine.bots import match_equity
from engine.bots.cube import cubeful
from engine.bots.evaluators import own_network
from engine.bots.stakes import Stakes
from engine.bots.thinker import Thinker
from engine.rules.rules import Rules
from tests.engine.bots.states import decision, doubled, money, state_of
from tests.engine.rules.players import rules_for

# One roll decides: the first side bears off with 19, 26, 29 or 17 rolls of the 36, or else loses.
WINS_19, WINS_26, WINS_29, WINS_17 = (
    f"{points} off:13 / 1:1 off:14" for points in ("5:1 2:1", "2:2", "4:1 1:1", "3:2")
)


def payoffs(seat=0, **options):
    return Stakes.of(state_of(**options), seat).payoffs.tolist()


def test_the_table_is_kazaross_xg2():
    assert match_equity.with_cube(1, 2, crawford_to_come=True) == pytest.approx(0.67736)
    assert match_equity.with_cube(3, 5, crawford_to_come=True) == pytest.approx(0.64795)
    assert match_equity.with_cube(2, 1, crawford_to_come=False) == pytest.approx(0.48803)
    assert match_equity.with_cube(1, 4, crawford_to_come=False) == pytest.approx(1 - 0.31002)


def test_without_cube_or_gammons_a_match_is_a_run_of_coin_tosses():
    assert match_equity.without_cube(1, 3, (1, 1, 1)) == pytest.approx(7 / 8)


def test_what_gammons_are_worth():
    assert payoffs() == [3, 2, 1, -1, -2, -3]
    assert payoffs(rules=rules_for(length=1)) == [1, 1, 1, -1, -1, -1]
    assert payoffs(rules=money(gammons=False)) == [1, 1, 1, -1, -1, -1]
    assert payoffs(rules=money("portes")) == [2, 2, 1, -1, -2, -2]
    assert payoffs(rules=money(jacoby=True)) == [1, 1, 1, -1, -1, -1]
    assert payoffs(rules=money(jacoby=True), cube=(2, 1)) == [3, 2, 1, -1, -2, -3]
    assert payoffs(rules=money("acey-deucey", per_checker=True)) == [5.5, 3, 1, -1, -3, -5.5]


def test_only_the_trailer_wants_a_gammon_in_the_crawford_game():
    options = {"rules": rules_for(length=3), "score": (1, 2), "crawford": True}
    assert payoffs(0, **options) == pytest.approx([3, 3, 1, -1, -1, -1])
    assert payoffs(1, **options) == pytest.approx([1, 1, 1, -1, -3, -3])


def test_a_match_beyond_the_table_is_played_as_for_points():
    assert payoffs(rules=Rules(length=33)) == [3, 2, 1, -1, -2, -3]


@pytest.mark.parametrize("liveliness, take_point", [(0, 0.25), (1, 0.2)])
def test_the_classic_take_points(liveliness, take_point):
    taker = Stakes.of(state_of(), 1).turned().doubled().turned()
    chances = np.array([[0], [0], [take_point], [1 - take_point], [0], [0]], np.float32)
    assert cubeful(taker, chances, np.float32(liveliness))[0] == pytest.approx(-1, abs=0.002)


@pytest.mark.parametrize("score", [(0, 0), (23, 0), (0, 24), (23, 23), (20, 22)])
@pytest.mark.parametrize("cube", [(1, None), (2, 0), (4, 1), (64, 0)])
def test_one_sides_equity_is_the_others_loss(score, cube):
    stakes = Stakes.of(state_of(rules=rules_for(length=25), score=score, cube=cube), 0)
    chances = np.random.default_rng(0).dirichlet(np.ones(6), 50).T.astype(np.float32)
    chances = np.concatenate([chances, np.eye(6, dtype=np.float32)], axis=1)
    mine, theirs = cubeful(stakes, chances, 0.7), cubeful(stakes.turned(), chances[::-1], 0.7)
    assert mine == pytest.approx(-theirs, rel=0.001, abs=0.001)
    assert mine[-6:] == pytest.approx(stakes.payoffs, rel=0.001, abs=0.001)


def test_a_last_roll_is_counted_exactly():
    state = state_of(WINS_26)
    cube, _ = Thinker(state, own_network(state.game.variant)).cube()
    assert cube == pytest.approx((16 / 36, 32 / 36, 1), abs=0.02)


@pytest.mark.parametrize(
    "layout, action, answer",
    [
        (WINS_17, "roll", "take"),
        (WINS_19, "double", "take"),
        (WINS_26, "double", "take"),
        (WINS_29, "double", "drop"),
    ],
)
def test_last_roll_cube_actions(layout, action, answer):
    assert (decision(state_of(layout)), decision(doubled(state_of(layout)))) == (action, answer)


def test_the_score_moves_the_take_point():
    """With 28% it is a take for points, but a drop at 2-away 2-away, where dropping leaves 32%."""
    assert decision(doubled(state_of(WINS_26, rules_for(length=2)))) == "drop"


def test_without_gammons_the_take_point_at_2_away_2_away_is_a_quarter():
    rules = Rules(length=2, gammons=False)
    stakes = Stakes.of(state_of(rules=rules), 0)
    assert stakes.match_chance(-1) == pytest.approx(0.25)
    answers = [decision(doubled(state_of(layout, rules))) for layout in (WINS_26, WINS_29)]
    assert answers == ["take", "drop"]


def test_the_gammonless_table_is_fair_and_never_prefers_to_be_further_away():
    chance, scores = match_equity.without_gammons, range(1, match_equity.LONGEST + 1)
    assert [round(chance(away, 1, True), 3) for away in range(1, 6)] == [0.5, 0.25, 0.244, 0.125, 0.122]
    assert [round(chance(away, 1, False), 3) for away in range(1, 6)] == [0.5, 0.488, 0.25, 0.244, 0.125]
    for away in scores:
        for other in scores:
            assert chance(away, other, True) + chance(other, away, True) == pytest.approx(1)
            assert chance(away - 1, other, True) >= chance(away, other, True) - 1e-9


@pytest.mark.parametrize("crawford", [False, True])
def test_every_gammonless_score_has_an_equity(crawford):
    rules, even = Rules(length=9, gammons=False, crawford=crawford), np.full((6, 1), 1 / 6, np.float32)
    for score in product(range(9), repeat=2):
        for cube in ((1, None), (2, 0), (4, 1)):
            stakes = Stakes.of(state_of(rules=rules, score=score, cube=cube), 0)
            assert abs(cubeful(stakes, even, 0.7)[0]) < 10, (score, cube)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_trailer_doubles_at_once_after_crawford(level):
    state = state_of(rules=rules_for(length=7), score=(2, 6))
    assert {decision(state, level, seed) for seed in range(5)} == {"double"}
    assert {decision(state_of(), level, seed) for seed in range(20)} == {"roll"}


def test_too_good_to_double_unless_gammons_do_not_count():
    closed_out = "6:3 5:3 4:3 3:2 2:2 1:2 / bar:3 13:6 8:3 6:3"
    assert decision(state_of(closed_out)) == "roll"
    assert decision(state_of(closed_out, money(jacoby=True))) == "double"


def test_no_double_past_the_limit():
    assert decision(state_of(WINS_26, money(cube_limit=2), cube=(2, 0))) == "roll"
