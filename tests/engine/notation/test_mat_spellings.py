"""Each way that programs and transcribers lay out and spell one match."""

import pytest

from tests.engine.notation.written import PLAIN, changed, game, positions, read, warned


def test_a_plain_file():
    match = read(PLAIN)
    assert (match.players, match.length, match.games, match.score) == (("Ann", "Ben"), 5, 2, (2, 1))
    assert (match.finished, match.winner, match.warnings) == (False, None, ())
    assert [event.type for event in match.events[-4:]] == ["move", "resign", "accept", "game_over"]


@pytest.mark.parametrize(
    "swaps",
    [
        ("25/20", "Bar/20"),
        ("25/20", "b/20"),
        ("13/8 13/8 8/3", "13/3 13/8"),
        ("13/8 13/8 8/3", "13/8(2) 8/3"),
        ("24/21 24/21 13/10 13/10", "24/21 (2), 13/10 (2)"),
        ("24/18 18/13", "24/18/13"),
        ("24/18 18/13", "18/13 24/18"),
        ("13/7*", "13/7"),
        ("8/5 6/5", "8/5* 6/5"),
        ("8/5 6/5", "8-5 6-5"),
        ("8/5 6/5", "8/5 6/5!"),
        ("8/5 6/5", "8/5 6/5 {best}"),
        ("8/4 6/4", "8/4 6/4 ; forced"),
        ("8/4 6/4", "8/4 6/4 well played"),
        ("62:", "26:"),
        ("62:", "6-2:"),
        ("62: ", "62:"),
        ("62:", "６２："),
        ("=>", "==>"),
        ("Doubles => 4", "Redoubles to 4"),
        ("Doubles => 2", "doubles"),
        ("Takes", "Accepts"),
        ("Drops", "Passes"),
        ("Drops\n      Wins 2 points", "Drops   Wins 2 points"),
        ("Drops\n      Wins 2 points", "Drops"),
        ("      Wins 2 points", "  6)  Wins 2 point"),
        ("      Wins 2 points", "Wins 2 points"),
        ("      Wins 2 points", "                                  Wins 2 points", "Drops\n  ", "Drops"),
        ("      Wins 2 points", "  6)  Wins 2 point                Losses 2 point"),
        ("                                  Wins 1 point", "Ben wins 1 point"),
        (
            "                                  Wins 1 point",
            "  3)  Resigns                     Wins 1 point\n  4)",
        ),
        ("18/13\n                                  Wins", "18/13     2)  Losses 1 point        Wins"),
        (
            "                                  Wins",
            "                                  Resigned Game\n" + " " * 34 + "Wins",
        ),
        ("                Drops", ""),
        ("  1) 31", "1. 31"),
        ("  1) 31", "     31"),
        ("Ann : ", "Ann: ", "Ben : ", "Ben:"),
        ("Ann : ", "Ann,1780 : ", "Ben : ", "Ben, 1512.25/340 : "),
        (" Game 2\n", ""),
        (" Game 2", "GAME 2:"),
        (" Game 2", "Game 2 - after lunch"),
        ("Ben : 0", "Ben : 0 (to 5)"),
        (" : 0   ", "   ", " : 2", "", " : 0", ""),
        ("Takes ", "Takes\x00"),
        (" Game 2", "Well played!\n-------\n 5 point match\n Game 2"),
        (" Game 1", "Game 0", " Game 2", "Game 1"),
        (" Ann : 2                         Ben : 0\n", ""),
        (" 5 point match", "From: Ann\n+------+\n| Club |\n+------+\n5 Points Match"),
        (" 5 point match", '; [Player 1 "Ben"]\n; [Player 2 "Ann"]\n# 7 point match\n5-point match'),
        (" 5 point match", '; [Match Length "5"]'),
        ("\n", "\n\n"),
        ("Ann", "\x1b[32mAnn\x1b[0m", "Takes", "\x1b[1;31mTakes\x1b[m"),
        ("Wins 1 point\n", "Wins 1 point\n\x1a"),
    ],
)
def test_another_spelling_is_the_same_match(swaps):
    match = changed(*swaps)
    assert warned(match) == []
    assert (match.players, match.length) == (("Ann", "Ben"), 5)
    assert positions(match) == positions(read(PLAIN))


def test_players_who_change_columns_keep_their_seats():
    swapped = PLAIN[: PLAIN.index(" Ann : 2")] + (
        " Ben : 0                         Ann : 2\n"
        "  1)                             31: 8/5 6/5\n"
        "  2) 42: 8/4 6/4                 65: 24/13\n"
        "      Wins 1 point\n"
    )
    assert positions(read(swapped)) == positions(read(PLAIN))


@pytest.mark.parametrize(
    ("tags", "rows", "slug"),
    [
        ('; [Variation "NackGammon"]', "1) 31: 8/5 6/5", "nackgammon"),
        ('; [Variation "Hyper-Gammon"]', "1) 31: 24/20", "hypergammon"),
        ("", "1) 43: 23/16       43: 23/16\n2) 21: 23/20", "nackgammon"),
        ("", "1) 43: 22/15       43: 22/15\n2) 21: 23/20", "hypergammon"),
    ],
)
def test_the_game_is_told_by_its_tag_or_its_plays(tags, rows, slug):
    match = game(rows, tags=tags)
    assert (match.variant, warned(match)) == (slug, [])
