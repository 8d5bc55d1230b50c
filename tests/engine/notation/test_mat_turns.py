"""What a written turn can mean."""

import pytest

from engine.rules.match import replay
from tests.engine.notation.written import CLOSED, game, positions, warned


@pytest.mark.parametrize(
    "turn", ["66:", "66: Cannot Move", "66: can't move", "66: (no move)", "66: --", "66: ???", "00:", ""]
)
def test_a_player_who_cannot_move(turn):
    match = game(f"1) 21: 13/10             {turn}\n2) 21: 13/10", board=CLOSED)
    assert warned(match) == []
    assert replay(match.rules, match.events).game.position[0].on(10) == 2


@pytest.mark.parametrize(
    ("reply", "cube"),
    [("3) 65: 24/13", 4), ("3)  Takes\n4) 65: 24/13", 4), ("3)  Raccoons => 8\n4) 65: 24/13", 8)],
)
def test_a_beaver_leaves_the_cube_with_the_taker(reply, cube):
    match = game(f"1) 31: 8/5 6/5       42: 8/4 6/4\n2)  Doubles => 2     Beavers => 4\n{reply}", length=0)
    assert replay(match.rules, match.events).game.cube == (cube, 1)
    assert all("beaver" in text for text in warned(match))


@pytest.mark.parametrize(
    ("play", "reply", "hits"), [("13/5", "6/3 6/4", 0), ("13/5*", "bar/22 6/4", 1), ("13/5", "bar/22 6/4", 1)]
)
def test_a_span_hits_on_its_way_only_if_something_says_so(play, reply, hits):
    match = game(f"1)                       62: 24/18 13/11\n2) 62: {play}             32: {reply}")
    assert warned(match) == []
    assert sum(step.hit for step in match.events[4].steps) == hits


@pytest.mark.parametrize(
    ("dice", "written", "meant"),
    [
        ("51", "13/8 8/9 9/7", "13/7"),
        ("42", "13/8 8/9 9/7", "13/7"),
        ("42", "13/8/9/7", "13/7"),
        ("42", "13/8 8/9 6/4", "13/9 6/4"),
        ("31", "13/10 10/13 8/5 6/5", "8/5 6/5"),
        ("31", "8/5 6/5 5/5", "8/5 6/5"),
        ("31", "8/4 6/5 4/5", "8/5 6/5"),
        ("22", "13/8 8/9 9/7 6/4", "13/7 6/4"),
    ],
)
def test_a_checker_that_is_drawn_back_makes_one_journey(dice, written, meant):
    rows = "1)                       21: 13/11 6/5\n2) {}: {}       43: 13/9 13/10"
    match = game(rows.format(dice, written))
    assert (warned(match), positions(match)) == ([], positions(game(rows.format(dice, meant))))


def test_a_backward_move_of_a_checker_that_has_not_moved_is_a_fault():
    assert "does not go forward" in warned(game("1) 31: 8/5 6/7       42: 8/4 6/4"))[0]
