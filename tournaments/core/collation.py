"""The order of names, as the reader's alphabet has it."""

import unicodedata
from collections.abc import Callable
from typing import TypeVar

from django.db.models import Model, QuerySet

from tournaments.core import languages
from tournaments.core.folding import fold

Row = TypeVar("Row", bound=Model)

_AFTER = "\U0010ffff"  # puts a letter after every word that has the one before it
#: Where a marked letter has a place of its own. Elsewhere it stands with the plain one.
_OWN_LETTERS = {
    "tr": str.maketrans(
        {
            letter: before + _AFTER
            for letters, before in zip(("çÇ", "ğĞ", "ıI", "öÖ", "şŞ", "üÜ"), "cghosu", strict=True)
            for letter in letters
        }
    )
}
_AS_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def in_order(name: str) -> str:
    """A key to sort by. Kanji have no reading here, so they follow the kana in Unicode's order."""
    own = _OWN_LETTERS.get(languages.current(), {})
    return fold(unicodedata.normalize("NFC", name).translate(own)).translate(_AS_HIRAGANA)


def by_name(rows: QuerySet[Row], name_of: Callable[[Row], str]) -> list[Row] | QuerySet[Row]:
    """`rows` are ordered by their folded names, which serves unless the reader's alphabet differs."""
    if languages.current() not in (*_OWN_LETTERS, "ja"):
        return rows
    return sorted(rows, key=lambda row: in_order(name_of(row)))
