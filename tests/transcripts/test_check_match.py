import io
import json
import sys

import pytest
from django.core.management import call_command

from tests.engine.notation.written import PLAIN


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club").mkdir()
    (tmp_path / "club/a.mat").write_text(PLAIN.replace("Ann", "Åsa"), encoding="utf-16")
    (tmp_path / "club/b.MAT").write_text(PLAIN.replace("Game 2", "Game 3"))
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF\x00")


def test_json_has_a_line_for_each_file_and_a_refusal_sets_the_status(folder, capsys):
    with pytest.raises(SystemExit) as stop:
        call_command("check_match", "--json", "photo.jpg", "gone.mat", "club/a.mat")
    printed = capsys.readouterr()
    binary, gone, good = map(json.loads, printed.out.splitlines())
    assert (stop.value.code, printed.err) == (1, "")
    assert binary == {
        "file": "photo.jpg",
        "error": "That is a binary file, and not a match in .mat, .sgf, .xg or .bgf form.",
    }
    assert "No such file" in gone["error"]
    assert (
        good.items()
        >= {"length": 5, "players": ["Åsa", "Ben"], "games": 2, "score": [2, 1], "warnings": []}.items()
    )


def test_a_folder_is_searched_and_warnings_are_no_failure(folder, capsys):
    call_command("check_match", "club")
    assert capsys.readouterr().out.splitlines() == [
        "club/a.mat: Åsa 2-1 Ben (match to 5, 2 games, unfinished)",
        "club/b.MAT: Ann 2-1 Ben (match to 5, 2 games, unfinished)",
        "  Game 3, line 12: game 2 is missing.",
        "2 read, 0 refused",
    ]


def test_standard_input_and_a_terminal_without_unicode(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PLAIN.replace("Ann", "Åsa").encode())))
    out = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    call_command("check_match", "-", stdout=out)
    assert out.buffer.getvalue().startswith(rb"-: \xc5sa 2-1 Ben")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_a_progress_bar(folder, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    call_command("check_match", "club", stdout=io.StringIO())
    assert "0/2" in sys.stderr.getvalue()
