"""Backgammon's plays: what is legal, how it may be written, and what a refusal says."""

import pytest

from engine.notation.plays import read_play, write_play
from engine.rules.ending import verdict
from engine.rules.errors import Ambiguous, Illegal, Unreadable
from engine.rules.plays import legal_plays
from engine.rules.variants import VARIANTS
from tests.engine.rules.diagrams import board

GAME = VARIANTS["backgammon"]
START = GAME.position
ON_THE_BAR = board(
    "backgammon",
    """ X5  .  .  . O3  . | O5  .  . O1  . X1
        O5  .  .  . X3  . | X5  .  .  .  . O1 """,
    x={"bar": 1},
)
BLOT_ON_THE_WAY = board(
    "backgammon",
    """  .  .  .  .  . O1 |  .  .  .  . O2 X1
         .  .  .  .  .  . |  .  .  .  .  . X2 """,
)
EITHER_DIE = board(
    "backgammon",
    """ O2  .  .  .  .  . |  .  .  .  .  . X1
         .  .  .  .  .  . |  .  .  .  .  . X2 """,
)
BEARING_OFF = board(
    "backgammon",
    """  .  .  .  .  .  . | O2  .  .  .  .  .
         .  .  .  .  .  . |  . X1  .  . X1  . """,
)


def plays(position, dice):
    return {write_play(play.steps) for play in legal_plays(GAME, position, dice)}


def read(text, dice, position=START):
    return read_play(text, GAME, position, dice).position


@pytest.mark.parametrize(("slug", "pips"), [("backgammon", 167), ("nackgammon", 194), ("hypergammon", 69)])
def test_starting_pips(slug, pips):
    assert VARIANTS[slug].start.pips == pips


@pytest.mark.parametrize(
    ("dice", "position", "spellings"),
    [
        ((5, 1), START, ["13/8 24/23", "24/23 13/8", " 24/23,13/8 ", "24-23 13 / 8", "24/23\t13/08"]),
        ((6, 5), START, ["24/13", "24/18/13", "24/18 18/13", "18/13 24/18"]),
        ((3, 3), START, ["8/5(2) 6/3(2)", "8/5 6/3 8/5 6/3", "6/3 (2) 8/5 (2)"]),
        ((3, 3), START, ["13/7(2)", "13/10(2) 10/7(2)", "13/10/7(2)"]),
        ((3, 2), ON_THE_BAR, ["bar/22* 13/11", "25/22 13/11", "13/11 Bar/22", "B/22* 13/11"]),
        ((3, 3), ON_THE_BAR, ["bar/22* 13/10(3)", "bar/22(1)* 13/10(3)"]),
        ((6, 5), BEARING_OFF, ["5/off 2/off", "5/0 2/0", "2/OFF 5/Off"]),
    ],
)
def test_spellings_of_one_play(dice, position, spellings):
    assert len({read(text, dice, position) for text in spellings}) == 1


def test_a_hit_sends_the_blot_to_the_bar_whether_or_not_it_is_marked():
    other = read("25/22 13/11", (3, 2), ON_THE_BAR)[1]
    assert (other.bar, other.on(3)) == (1, 0)


def test_a_span_that_could_hit_on_its_way_asks_which():
    with pytest.raises(Ambiguous, match=r"24/19 19/13 or 24/18\* 18/13\?"):
        read("24/13", (6, 5), BLOT_ON_THE_WAY)
    assert read("24/18/13", (6, 5), BLOT_ON_THE_WAY)[1].bar == 1
    assert read("24/19/13", (6, 5), BLOT_ON_THE_WAY)[1].bar == 0


def test_a_span_with_one_open_route_takes_it_and_hits():
    assert read("24/17", (6, 1), BLOT_ON_THE_WAY)[1].bar == 1


def test_the_higher_die_must_be_played_when_only_one_can():
    assert plays(EITHER_DIE, (5, 6)) == {"24/18"}


def test_a_die_may_be_moved_before_the_other_bears_off():
    assert read("5/1 2/off", (4, 2), BEARING_OFF)[0].off == 14


def test_the_last_checker_needs_no_second_die():
    position = (BEARING_OFF[0]._replace(points=(0, 0, 0, 0, 1, *[0] * 19), off=14), BEARING_OFF[1])
    assert read("5/off", (6, 1), position) == read("5/4/off", (6, 1), position)


@pytest.mark.parametrize(
    ("text", "dice", "position", "reason"),
    [
        ("13/10 13/11", (3, 2), ON_THE_BAR, "You must enter from the bar first"),
        ("13/8", (5, 1), START, "Both dice can be played"),
        ("24/19", (6, 5), EITHER_DIE, "You must play the 6"),
        ("24/13", (6, 5), EITHER_DIE, "Your opponent holds your 13-point"),
        ("8/5(3)", (3, 3), START, "You must play all four of your 3s"),
        ("24/19 24/23", (5, 1), START, "Your opponent holds your 19-point"),
        ("bar/19 13/11", (6, 2), ON_THE_BAR, "Your opponent holds your 19-point"),
        ("24/14 13/8(2)", (5, 5), START, "24/14 is blocked on the way, at 19"),
        ("7/2 24/23", (5, 1), START, "You have no checker on your 7-point"),
        ("24/20(3) 8/4", (4, 4), START, "You have no more checkers on your 24-point"),
        ("bar/20 6/5", (5, 1), START, "You have no checker to enter"),
        ("13/9 24/23", (5, 1), START, "13/9 does not fit the 5 that is left"),
        ("13/9 13/11", (5, 1), START, "does not fit a roll of 5-1"),
        ("13/7 8/7", (5, 1), START, "13/7 does not fit the 5 that is left"),
        ("6/off 6/5", (6, 1), START, "bring all your checkers home"),
        ("2/off 5/4", (6, 1), BEARING_OFF, "A 6 cannot bear off from your 2-point"),
        ("8/13 6/5", (5, 1), START, "does not go forward"),
        ("13/8* 6/5", (5, 1), START, "nothing to hit"),
        ("13/8 6/5 6/5", (5, 1), START, "at most 2 moves"),
    ],
)
def test_a_refusal_says_why(text, dice, position, reason):
    with pytest.raises(Illegal, match=reason):
        read(text, dice, position)


@pytest.mark.parametrize(
    "text", ["", "13", "13/", "13/8/", "26/20", "13/x", "8/5(0)", "8/5(9)", "١٣/٨", "8/5 " * 30]
)
def test_what_is_no_play_is_unreadable(text):
    with pytest.raises(Unreadable):
        read(text, (5, 1))


@pytest.mark.parametrize(
    ("slug", "bottom", "elsewhere", "value"),
    [
        ("backgammon", "O14 . . . . . | . . . . . .", {}, 1),
        ("backgammon", "O14 . . . . O1 | . . . . . .", {}, 2),
        ("backgammon", "O14 . . . . . | O1 . . . . .", {}, 3),
        ("backgammon", "O14 . . . . . | . . . . . .", {"bar": 1}, 3),
        ("backgammon", "O13 . . . . . | . . . . . .", {"bar": 1}, 1),
        ("portes", "O14 . . . . . | O1 . . . . .", {}, 2),
        ("hypergammon", "O3 . . . . . | . . . . . .", {}, 2),
        ("hypergammon", "O2 . . . . . | . . . . . .", {}, 1),
        ("hypergammon", "O2 . . . . . | . . . . . O1", {}, 3),
        ("plakoto", "O14 . . . . . | . . . . . O1", {}, 2),
        ("fevga", "O15 . . . . . | . . . . . .", {}, 2),
        ("acey-deucey", "O14 . . . . . | . . . . . .", {"bar": 1}, 1),
    ],
)
def test_what_bearing_off_first_is_worth(slug, bottom, elsewhere, value):
    position = board(slug, ". " * 12 + bottom, o=elsewhere)
    assert verdict(VARIANTS[slug], position) == (0, value, "borne_off")
