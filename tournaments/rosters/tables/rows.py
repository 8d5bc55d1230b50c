"""Rows of cells, as every kind of file gives them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

ROWS_ABOVE_HEADER = 20

_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\x1a\x7f-\x84\x86-\x9f]"
)


class Row(NamedTuple):
    number: int  # as the organiser's spreadsheet or editor shows it
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


#: Gives the index of the header among some rows. It is how a separator and a sheet are chosen.
HeaderFinder = Callable[[Sequence[Row]], int | None]


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Row]  # without the blank ones
    lines: Sequence[Row] = ()  # of a text: each line whole, as one cell
    notes: Sequence[str] = ()  # whatever was guessed


def clean(cell: str) -> str:
    """One spelling for text that looks the same: composed accents, single spaces, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
