"""Text to rows: CSV with any usual separator, cells copied from a spreadsheet, or a name on each line."""

import csv
import re
from collections.abc import Sequence
from itertools import islice

from tournaments.rosters import limits
from tournaments.rosters.columns import ROWS_ABOVE_HEADER, Row, clean, find_header

SEPARATORS = "\t;,|"

_LIST_MARKER = re.compile(r"^(?:\d{1,4}\s?[.):]\s*|\d{1,4} [-–] |[-–*] |[•·▪◦]\s*)(?=\S)")
_SUFFIX = re.compile(r", (?:[JS]r\.?|II|III|IV)$")
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 4000


def rows_of(text: str) -> list[Row]:
    lines = re.split(r"\r*\n|[\r\x85\u2028\u2029]", text.lstrip("\ufeff"))
    limits.check_row_count(len(lines))
    if declared := re.fullmatch(r'"?sep=([\t;,|])"?\s*', lines[0], re.IGNORECASE):  # Excel's own hint
        return _split(["", *lines[1:]], declared[1])
    if separator := _separator(lines):
        return _split(lines, separator)
    rows = (Row(number, (_lone_cell(line),)) for number, line in enumerate(lines, 1))
    return [row for row in rows if any(row.cells)]


def _separator(lines: Sequence[str]) -> str:
    """What the header is divided by, or without a header what most lines are. Empty for one column."""
    sample = list(islice((line[:_SAMPLE_WIDTH] for line in lines if line.strip()), _SAMPLE_LINES))
    widths = {}
    for separator in SEPARATORS:
        top = [Row(0, _cells(line, separator)) for line in sample[: 2 * ROWS_ABOVE_HEADER]]
        top = [row for row in top if any(row.cells)]
        if (header := find_header(top)) is not None:
            widths[separator] = len(top[header].cells)
    if widths:
        widest = max(widths, key=widths.__getitem__)
        return widest if widths[widest] > 1 else ""
    for separator in SEPARATORS:
        if any(len(_cells(_SUFFIX.sub("", line.strip(" ")), separator)) > 1 for line in sample):
            return separator
    return ""


def _cells(line: str, separator: str) -> tuple[str, ...]:
    return tuple(map(clean, next(csv.reader([line], delimiter=separator, skipinitialspace=True))))


def _lone_cell(line: str) -> str:
    cell = clean(line).rstrip(",; ")
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        cell = cell[1:-1].replace('""', '"').strip()
    return _LIST_MARKER.sub("", cell)


def _split(lines: Sequence[str], separator: str) -> list[Row]:
    # A last line that no file can hold (NUL is refused earlier) shows whether a quote was left open.
    reader = csv.reader((f"{line}\n" for line in [*lines, "\0"]), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == ["\0"]:
                return rows
            if any(cleaned := tuple(map(clean, cells))):
                rows.append(Row(number, cleaned))
    except csv.Error:
        raise limits.unreadable(f"Row {number + 1} has a cell that is far too long.") from None
    raise limits.unreadable(f"Row {number} opens a quotation mark that is never closed.")
