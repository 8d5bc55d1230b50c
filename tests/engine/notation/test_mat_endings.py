"""How a file says that a game or the match is over."""

import pytest

from engine.rules import events as ev
from tests.engine.notation.written import BEAR_OFF, game, warned


@pytest.mark.parametrize(
    "rows",
    [
        "1) 42: 2/0 2/0\n      Wins 2 points",
        "1) 42: 2/Off(2)",
        "1) 42: 2/0 2/0            Wins 2 points",
        "1) 44: 2/0 2/0 0/0 0/0\n      Wins 2 points",
        "1) 42: ???\n      Wins 2 points",
        "1) 42:\n      Wins 2 points",
        "1) 42: 2/0 2/0            31:\n      Wins the game",
    ],
)
def test_bearing_off_the_last_checker(rows):
    match = game(rows, board=BEAR_OFF)
    assert (match.events[-1], warned(match)) == (ev.GameOver(0, 2, 2, "borne_off", (2, 0)), [])


@pytest.mark.parametrize("turn", ["53: ????", "53:", "53: 13/8", "00: ????", "??:"])
def test_giving_up_in_mid_turn(turn):
    match = game(f"1) 31: 8/5 6/5           {turn}\n      Wins 2 points")
    assert (match.events[-1], warned(match)) == (ev.GameOver(0, 2, 2, "resigned", (2, 0)), [])


@pytest.mark.parametrize(
    "wins", ["Wins 5 points and the match", "Wins the match", "Wins 5 point and the   Match"]
)
def test_a_forfeit_gives_the_length(wins):
    match = game(f"1) 31: 8/5 6/5\n{' ' * 34}{wins}")
    assert (match.score, match.winner, warned(match)) == ((0, 5), 1, [])


@pytest.mark.parametrize("points", [1, 2])
def test_a_last_games_points_may_be_capped(points):
    match = game(f"1) 42: 2/0 2/0\n      Wins {points} points", length=1, board=BEAR_OFF)
    assert (match.score, match.winner, warned(match)) == ((1, 0), 0, [])


@pytest.mark.parametrize(
    ("tags", "points", "warnings"),
    [("", 1, 0), ("", 2, 0), ('; [Jacoby "On"]', 2, 1), ('; [Jacoby "Off"]', 1, 1)],
)
def test_a_sessions_gammon_without_a_cube(tags, points, warnings):
    match = game(f"1) 42: 2/0 2/0\n      Wins {points} points", length=0, board=BEAR_OFF, tags=tags)
    assert (match.length, match.score, match.finished, len(match.warnings)) == (
        0,
        (points, 0),
        True,
        warnings,
    )
