"""Each form that programs and transcribers write, in a few rows of our own."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.notation.mat import MAX_FILE_BYTES, Oversized, read_match
from engine.rules import events as ev
from engine.rules.errors import Unreadable
from engine.rules.match import replay

PLAIN = """\
 5 point match

 Game 1
 Ann : 0                         Ben : 0
  1)                             62: 24/18 13/11
  2) 61: 13/7* 8/7               55: 25/20 13/8 13/8 8/3
  3) 33: 24/21 24/21 13/10 13/10  Doubles => 2
  4)  Takes                      21: 13/11 6/5
  5)  Doubles => 4                Drops
      Wins 2 points

 Game 2
 Ann : 2                         Ben : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
  2) 65: 24/18 18/13
                                  Wins 1 point
"""


def read(text):
    return read_match(text.encode())


def changed(*swaps, text=PLAIN):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return read(text)


def game(rows, length=5, score=(0, 0), board=None, tags=""):
    set_up = f"; Set Pos={board}/0\n" if board else ""
    return read(
        f"{tags}\n {length} point match\n Game 1\n Ann : {score[0]}      Ben : {score[1]}\n{set_up}{rows}"
    )


def positions(match):
    """The state's outline after each event, which no spelling may change."""
    states = (replay(match.rules, match.events[: at + 1]) for at in range(len(match.events)))
    return [(s.score, s.game.position, s.game.cube, s.game.turn, s.game.phase) for s in states]


def warned(match):
    return [str(warning) for warning in match.warnings]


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
    ("name", "encoding"),
    [
        ("Sürmeyan", "cp1252"),
        ("Müßig", "cp1252"),
        ("Александр Петров", "cp1251"),
        ("やまだ たろう", "cp932"),
        ("李", "utf-32"),
    ],
)
def test_names_in_other_encodings(name, encoding):
    assert read_match(PLAIN.replace("Ann", name).encode(encoding)).players == (name, "Ben")


@pytest.mark.parametrize("name", ["Team 12: A", "Wins", "Game 3", "007", "3 point match"])
def test_a_name_may_look_like_anything(name):
    match = changed("Ann", name)
    assert (match.players, match.score, match.warnings) == ((name, "Ben"), (2, 1), ())


# Ann has two checkers left on her 2-point; Ben has all his on his 8-point.
BEAR_OFF = "--B--------------o--------"
# Ben is on the bar against a closed board.
CLOSED = "aBBBBBB------C-----n------"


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


@pytest.mark.parametrize(
    "turn", ["66:", "66: Cannot Move", "66: can't move", "66: (no move)", "66: --", "66: ???", "00:", ""]
)
def test_a_player_who_cannot_move(turn):
    match = game(f"1) 21: 13/10             {turn}\n2) 21: 13/10", board=CLOSED)
    assert warned(match) == []
    assert replay(match.rules, match.events).game.position[0].on(10) == 2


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


@pytest.mark.parametrize(
    ("reply", "cube"),
    [("3) 65: 24/13", 4), ("3)  Takes\n4) 65: 24/13", 4), ("3)  Raccoons => 8\n4) 65: 24/13", 8)],
)
def test_a_beaver_leaves_the_cube_with_the_taker(reply, cube):
    match = game(f"1) 31: 8/5 6/5       42: 8/4 6/4\n2)  Doubles => 2     Beavers => 4\n{reply}", length=0)
    assert replay(match.rules, match.events).game.cube == (cube, 1)
    assert all("beaver" in text for text in warned(match))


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


@pytest.mark.parametrize(
    ("play", "reply", "hits"), [("13/5", "6/3 6/4", 0), ("13/5*", "bar/22 6/4", 1), ("13/5", "bar/22 6/4", 1)]
)
def test_a_span_hits_on_its_way_only_if_something_says_so(play, reply, hits):
    match = game(f"1)                       62: 24/18 13/11\n2) 62: {play}             32: {reply}")
    assert warned(match) == []
    assert sum(step.hit for step in match.events[4].steps) == hits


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


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"Dear director,\nI won 5-3.\n", "not a match file"),
        (b"7 point match\n", "not a match file"),
        (b"Game 1\nwas close\nGame 2\nwas not", "not a match file"),
        (gzip.compress(PLAIN.encode(), mtime=0), "binary"),
        (b"MATLAB 5.0 MAT-file" + bytes(range(256)), "binary"),
        (b"RGMH\x01\x00", "eXtreme Gammon"),
        (b"(;FF[4]GM[6]", "sgf"),
        (PLAIN.replace("5 point", "500 point").encode(), "longer than 99"),
        (b'; [Variation "Plakoto"]\n1 point match\nGame 1\n1) 66: 24/18(4)   66: 24/18(4)', "Plakoto"),
    ],
)
def test_what_is_no_match_is_refused_with_the_cause(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_match(data)


@pytest.mark.parametrize(
    "data",
    [b" " * (MAX_FILE_BYTES + 1), b"Game 1\n" * 1001, b"Game 1\n" + (b"11: " * 200 + b"\n") * 251],
    ids=len,
)
def test_a_file_past_a_limit_is_refused(data):
    with pytest.raises(Oversized, match="at most"):
        read_match(data)


@given(
    st.lists(
        st.tuples(st.integers(0, len(PLAIN)), st.integers(0, 30), st.integers(0, len(PLAIN))), max_size=5
    )
)
def test_a_mangled_file_is_refused_or_gives_a_log_that_folds(cuts):
    text = PLAIN
    for start, size, source in cuts:
        text = text[:start] + PLAIN[source : source + size] + text[start + size // 2 :]
    try:
        match = read(text)
    except Unreadable:
        return
    state = replay(match.rules, match.events)
    assert state.score == match.score
    assert all(side.left + side.off == state.game.variant.checkers for side in state.game.position)
