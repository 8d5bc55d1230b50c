"""A file that cannot be its match is refused before any play is judged."""

import pytest

from engine.notation import mat
from tournaments.core.refusals import Invalid
from tournaments.transcripts.services import read_match

ROW = "1) 31: 8/5 6/5        31: 8/5 6/5\n"


def file_of(games, length=5, rows=1, tail=""):
    body = "".join(f" Game {n + 1}\n{ROW * rows}      Wins 1 point\n" for n in range(games))
    return f" {length} point match\n{body}{tail}".encode()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (file_of(250), "has 250 games"),
        (file_of(250, length=0), "has 250 games"),
        (file_of(10), "has 10 games"),
        (file_of(2, rows=500), "far more moves"),
    ],
    ids=["to 5", "a session", "one too many", "endless games"],
)
def test_case_36_too_much_for_a_match_to_5(monkeypatch, data, reason):
    monkeypatch.setattr(mat, "replay_transcript", lambda _: pytest.fail("It was replayed."))
    with pytest.raises(Invalid, match=reason):
        read_match(data, most_games=9)


def test_a_last_heading_without_a_game_is_not_counted():
    assert read_match(file_of(1, length=1, tail=" Game 2\n"), most_games=1).score == (1, 0)
