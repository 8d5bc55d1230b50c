"""The shipped translations hold every marked text and no other, and an installation can add its own."""

from pathlib import Path

import polib
import pytest
from django.core.management import CommandError, call_command

from config import environment
from tests.languages import extraction
from tests.support.programs import find_program
from tournaments.server.operations import catalogues

FILES = extraction.shipped()


@pytest.fixture(scope="module")
def marked():
    find_program("xgettext")
    return extraction.marked_texts()


def keys(entries):
    return {(entry.msgid_with_context, entry.msgid_plural) for entry in entries}


def words(catalogue):
    return {entry.msgid_with_context: entry.msgstr_plural or entry.msgstr for entry in catalogue}


def test_four_languages_ship():
    assert [file.parts[-3] for file in FILES] == ["de", "de", "el", "el", "ja", "ja", "tr", "tr"]


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parts[-3]}-{file.stem}")
def test_nothing_is_missing_stale_or_uncompiled(marked, file):
    catalogue = extraction.read(file)
    assert keys(catalogue) == keys(marked[file.stem]), "Run make messages"
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    assert list(catalogues.faults(catalogue)) == []
    assert words(polib.mofile(str(file.with_suffix(".mo")))) == words(catalogue), "Run make messages"


@pytest.mark.parametrize(
    "wrong", ["Tisch", "Tisch %(tisch)s", "Tisch %(table)d", "Tisch %(table)s 5 %", "<b>%(table)s</b>"]
)
def test_a_placeholder_or_tag_that_differs_is_noticed(wrong):
    catalogue = polib.POFile()
    catalogue.append(polib.POEntry(msgid="Table %(table)s", msgstr=wrong))
    assert len(list(catalogues.faults(catalogue))) == 1


@pytest.fixture
def own(settings, tmp_path):
    settings.LOCALE_PATHS = [tmp_path, environment.SHIPPED_TRANSLATIONS]
    return tmp_path


def edit(folder, code, text, translation):
    catalogue = extraction.read(file := catalogues.file_in(folder, code, "django"))
    catalogue.find(text).msgstr = translation
    Path(file).write_text(str(catalogue), encoding="utf-8-sig", newline="\r\n")  # as Notepad saves it


@pytest.mark.parametrize(("code", "rules"), [("de", "Spielordnung"), ("pt-br", "Regras")])
def test_a_club_corrects_a_language_or_adds_one(own, settings, client, db, code, rules):
    call_command("language", code)
    edit(own, code, "Rules", rules)
    call_command("language", code)
    settings.LANGUAGES = [("en-gb", "English"), *environment.languages(settings.LOCALE_PATHS)]
    assert f">{rules}</a>" in client.get("/ratings/", headers={"Accept-Language": code}).content.decode()


def test_a_wrong_placeholder_is_named_and_nothing_is_compiled(own):
    call_command("language", "de")
    edit(own, "de", "Table %(table)s", "Tisch %(tisch)s")
    with pytest.raises(CommandError, match="must have the placeholders"):
        call_command("language", "de")
    assert list(own.glob("**/*.mo")) == []
