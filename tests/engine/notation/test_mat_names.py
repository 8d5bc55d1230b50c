"""Players' names, in any encoding and wherever they stand."""

import pytest

from engine.notation.mat import read_match, write_match
from engine.rules.rules import Rules
from tests.engine.notation.matches import play_match
from tests.engine.notation.written import PLAIN, changed, positions, read, warned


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


@pytest.mark.parametrize("name", ["Ann", "Ann-Marie de la Passe Wins", "x_1 (2)"])
@pytest.mark.parametrize(
    "swaps",
    [
        ("  1)          ", "  1) Ann      "),
        ("  1)          ", "  1) Ann : 0  "),
        ("  1)  ", "  1)  ", "62:", "Ben 62:"),
        ("1) 31:", "1) Ann 31:"),
        ("1) 31:", "1) Ann: 31:", "42:", "Ben: 42:"),
        ("  1) 31:", " Ann                Ben\n  1) 31:"),
        ("  1) 31:", " Ann : 2            Ben : 0\n  1) 31:"),
    ],
)
def test_a_name_may_be_repeated_in_a_games_first_row(name, swaps):
    match = changed(*swaps, "Ann", name)
    assert (match.players, warned(match)) == ((name, "Ben"), [])
    assert positions(match) == positions(read(PLAIN))


def test_both_players_may_have_one_name():
    assert positions(changed("Ben", "Ann")) == positions(read(PLAIN))


@pytest.mark.parametrize("name", ["José Núñez", "Hélène Dupré", "François", "André", "O’Neill"])
def test_the_plays_of_a_long_file_do_not_sway_its_encoding(name):
    _, events = play_match(Rules(length=5), seed=1)
    assert read_match(write_match(Rules(length=5), events, (name, "Ben")).encode("cp1252")).players[0] == name
