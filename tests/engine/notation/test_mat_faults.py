"""A fault in a file is a warning, and the rest is still read."""

import pytest

from engine.rules.match import replay
from tests.engine.notation.written import PLAIN, changed, game, warned


@pytest.mark.parametrize(
    ("swaps", "score", "warning"),
    [
        (("8/5 6/5", "8/5 6/4"), (2, 1), "Game 2, line 14: an illegal play by Ann, “31: 8/5 6/4”."),
        (("8/5 6/5", "9/6 6/5"), (2, 1), "Game 2, line 14: an illegal play by Ann"),
        (("8/5 6/5", "8/five"), (2, 1), "Game 2, line 14: an illegal play by Ann"),
        (("8/5 6/5", "???    "), (2, 1), "Game 2, line 14: Ann's play is not recorded."),
        (
            ("8/5 6/5", "       "),
            (2, 1),
            "Game 2, line 14: an illegal play by Ann, “31:”. A play was possible.",
        ),
        (("42: 8/4 6/4", ""), (2, 1), "Game 2, line 15: Ann has two turns in a row."),
        (("Game 2", "Game 3", "Ann : 2", "Ann : 3"), (3, 1), "Game 3, line 12: game 2 is missing."),
        (("Game 2", "Game 5"), (2, 1), "Game 5, line 12: games 2 to 4 are missing."),
        (
            ("Ann : 2", "Ann : 3"),
            (3, 1),
            "Game 2, line 13: the score is given as 3-0, but the games before make it 2-0.",
        ),
        (("Ben : 0", "Ben : 1"), (2, 2), "Game 1, line 4: the match starts at 0-1."),
        (
            ("Wins 2", "Wins 3", "Ann : 2", "Ann : 3"),
            (3, 1),
            "Game 1, line 10: Ann wins 3 points, but on the board",
        ),
        (("Wins 1", "Wins 4"), (2, 4), "Game 2, line 16: Ben wins 4 points without a cube"),
        (("Wins 1", "Wins 2008"), (2, 5), "Game 2, line 16: Ben wins 2008 points"),
        (
            ("Wins 1 point", "Wins 1 point and the match"),
            (2, 5),
            "Game 2, line 16: Ben wins 1 point and the match, but",
        ),
        (
            ("      Wins 2", " " * 34 + "Wins 2"),
            (2, 1),
            "Game 1, line 10: the result stands in the wrong column",
        ),
        (("=> 2", "=> 4"), (2, 1), "Game 1, line 7: Ben doubles to 4, but the cube is on 1."),
        ((" Takes", "      "), (2, 1), "Game 1, line 8: a double has no answer"),
        (("  2) 65", "  what?\n  2) 65"), (2, 1), "Game 2, line 15: this line was not understood"),
        (
            ("      Wins 2", "  6) 21: 6/3\n      Wins 2"),
            (2, 1),
            "Game 1, line 10: play goes on after the game has ended",
        ),
        (("5 point", "2 point"), (2, 0), "Game 2, line 12: the match was already over"),
        ((" 5 point match", ""), (2, 1), "Game 1, line 3: no “N point match” line"),
        (("Wins 1 point\n", "Wins 1 point\n" + PLAIN), (2, 1), "Game 2, line 19: another match begins here"),
    ],
)
def test_a_fault_is_one_warning_with_its_game_and_line(swaps, score, warning):
    match = changed(*swaps)
    assert [text[: len(warning)] for text in warned(match)] == [warning]
    assert match.score == replay(match.rules, match.events).score == score


def test_a_double_in_the_crawford_game_is_a_warning_unless_the_rule_is_off():
    swaps = (
        "5 point",
        "3 point",
        "65: 24/18 18/13",
        " Doubles => 2    Drops",
        " " * 34 + "Wins",
        "      Wins",
    )
    assert warned(changed(*swaps)) == ["Game 2, line 15: Ann doubles in the Crawford game."]
    assert warned(changed(*swaps, text='; [Crawford "Off"]\n' + PLAIN)) == []


def test_an_unchallenged_illegal_play_stands():
    match = game("1) 31: 8/5 6/4        65: 24/13\n2) 21: 5/3 4/3")
    assert warned(match)[0].endswith("It stands.")
    assert replay(match.rules, match.events).game.position[0].on(3) == 2


def test_a_misprint_is_mended_when_only_one_play_fits_what_follows():
    match = game("1) 31: 9/5 6/5        65: 24/13\n2) 11: 5/4 5/4 4/3 4/3")
    [warning] = warned(match)
    assert "It is read as 8/5 6/5" in warning


def test_a_file_full_of_faults_keeps_its_results_and_a_bounded_list_of_warnings():
    rows = "1) 31: 8/5 6/4        31: 8/5 6/4\n      Wins 1 point\n"
    match = game(rows + "".join(f" Game {number}\n{rows}" for number in range(2, 301)), length=0)
    assert (match.score, len(match.warnings)) == ((300, 0), 201)
    assert match.warnings[-1].text.endswith("more warnings follow.")


def test_a_marked_illegal_play_gives_its_position():
    board = "0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-2;0;-4;-1;-1;0;0;2;0"
    match = game(f"1) 31: Illegal play (5;0;1;0;0;Ben Wins (2);Ann;0;0;0;1;0;{board};6;5;) 65: 24/13")
    ann, ben = replay(match.rules, match.events).game.position
    assert (ann.on(5), ann.on(4), ben.on(13)) == (1, 1, 6)
    assert warned(match) == ["Game 1, line 5: an illegal play by Ann is marked in the file. It stands."]
