import re

import pytest

from engine.notation.mat import read_match, write_match
from engine.notation.mat.reader import read_transcript
from engine.notation.mat.text import read_lines
from engine.rules.match import replay
from tests.engine.notation.matches import on_paper
from tests.engine.notation.samples import real_files


@pytest.fixture(scope="module")
def files():
    return [row | {"match": read_match(row["data"])} for row in real_files()]


def test_each_gives_its_length_games_and_score(files):
    columns = ("length", "games", "left_score", "right_score")
    found = {row["file"]: (row["match"].length, row["match"].games, *row["match"].score) for row in files}
    assert found == {row["file"]: tuple(int(row[column]) for column in columns) for row in files}


def test_each_warns_of_what_it_must_and_nothing_else(files):
    for row in files:
        warnings = [warning.text for warning in row["match"].warnings]
        assert [row["must_warn_of"] in text for text in warnings] == [True] * bool(row["must_warn_of"]), row[
            "file"
        ]


def test_each_log_folds_to_its_score(files):
    for row in files:
        assert replay(row["match"].rules, row["match"].events).score == row["match"].score


def test_each_survives_being_exported_again(files):
    for row in files:
        match = row["match"]
        again = read_match(write_match(match.rules, match.events, match.players).encode())
        assert (again.players, again.score) == (match.players, match.score)
        assert on_paper(again.events) == on_paper(match.events), row["file"]


def tabbed(line, stop):
    """As an editor saves it with "convert spaces to tabs"."""
    pieces = (line[at : at + stop] for at in range(0, len(line), stop))
    return "".join(re.sub(" {2,}$", "\t", piece) if len(piece) == stop else piece for piece in pieces)


RESAVED = {
    "CR": lambda lines: "\r".join(lines).encode(),
    "CRLF and a mark": lambda lines: "\r\n".join(lines).encode("utf-8-sig"),
    "CRCRLF": lambda lines: "\r\r\n".join(lines).encode(),
    "UTF-16": lambda lines: "\r\n".join(lines).encode("utf-16"),
    "UTF-16 without a mark": lambda lines: "\n".join(lines).encode("utf-16-be"),
    "Windows-1252": lambda lines: "\n".join(lines).encode("cp1252"),
    "trailing spaces": lambda lines: "".join(f"{line}  \t \n" for line in lines).encode(),
    "trimmed": lambda lines: "\n".join(line.rstrip() for line in lines).encode(),
    "tabs of 8": lambda lines: "\n".join(tabbed(line, 8) for line in lines).encode(),
    "tabs of 4": lambda lines: "\n".join(tabbed(line, 4) for line in lines).encode(),
    "a tab for 4 spaces": lambda lines: "\n".join(lines).replace("    ", "\t").encode(),
    "a tab for 2 spaces": lambda lines: "\n".join(lines).replace("  ", "\t").encode(),
    "no-break spaces": lambda lines: "\n".join(lines).replace("  ", "\xa0 ").encode(),
}


def told(data):
    """Everything that the replay reads from a file."""
    transcript = read_transcript(data)
    cells = [(c.kind, c.line, c.seat, c.dice, c.text) for game in transcript.games for c in game.cells]
    return transcript.players, transcript.length, [game.score for game in transcript.games], cells


@pytest.mark.parametrize("form", RESAVED)
def test_saved_again_they_read_the_same(files, form):
    for row in files:
        assert told(RESAVED[form](read_lines(row["data"]))) == told(row["data"]), row["file"]


@pytest.mark.parametrize("gap", ["\t", " "])
def test_with_their_columns_squeezed_the_order_of_play_still_gives_the_result(files, gap):
    for row in files:
        match = read_match(re.sub(" {2,}", gap, "\n".join(read_lines(row["data"]))).encode())
        assert match.events == row["match"].events, row["file"]
