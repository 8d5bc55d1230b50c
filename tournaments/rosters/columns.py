"""Rows of cells, and what their columns mean."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from tournaments.core.folding import fold

ROWS_ABOVE_HEADER = 20

_HEADINGS = {
    "name": "name, names, player, players, player name, full name, display name, entrant, entrants,"
    " participant, participants, member, spieler, teilnehmer, nom, joueur, nombre, jugador, nome,"
    " giocatore, naam, speler, navn, namn, spiller, isim, oyuncu, ad soyad",
    "first": "first name, first, given name, forename, vorname, prenom, voornaam, fornavn",
    "last": "last name, last, surname, family name, nachname, apellido, apellidos, cognome, achternaam,"
    " efternavn",
    "username": "username, user, login, handle, account",
    "seed": "seed, seeding, seed no, seed number",
}
_OTHER_HEADINGS = {"email", "club", "rating", "country", "phone", "paid", "notes"}
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\x1a\x7f-\x84\x86-\x9f]"
)


class Row(NamedTuple):
    number: int  # as the organiser's spreadsheet or editor shows it
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def clean(cell: str) -> str:
    """One spelling for text that looks the same: composed accents, single spaces, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def _key(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", fold(heading[:60]))


_MEANINGS = {_key(word): meaning for meaning, words in _HEADINGS.items() for word in words.split(",")}


def meaning_of(heading: str) -> str:
    """Which of name, first, last, username and seed a heading stands for, if any."""
    return _MEANINGS.get(_key(heading), "")


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the header. A title such as "Players" gives way to a fuller header below it."""
    best, best_weight = None, 0
    for index, row in enumerate(rows[: ROWS_ABOVE_HEADER + 1]):
        meanings = [meaning_of(cell) for cell in row.cells]
        if {"name", "last", "first", "username"}.isdisjoint(meanings):
            continue
        weight = sum(map(bool, meanings)) + sum(_key(cell) in _OTHER_HEADINGS for cell in row.cells)
        alone_above = best == index - 1 and sum(map(bool, rows[index - 1].cells)) == 1
        if weight > best_weight or alone_above:
            best, best_weight = index, weight
    return best
