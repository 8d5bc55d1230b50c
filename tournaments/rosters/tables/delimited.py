"""Text to rows: CSV with any usual separator, cells copied from a spreadsheet, or a name on each line."""

import csv
import re
from collections.abc import Sequence
from itertools import islice

from django.utils.translation import gettext as _

from tournaments.rosters import limits
from tournaments.rosters.tables.rows import ROWS_ABOVE_HEADER, Grid, HeaderFinder, Row, clean

SEPARATORS = "\t;,|"

_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 4000


def table_of(text: str, find_header: HeaderFinder, bounds: limits.Bounds = limits.ROSTER) -> Grid:
    lines = re.split(r"\r*\n|[\r\x85\u2028\u2029]", text.lstrip("\ufeff"))
    limits.check_row_count(len(lines), bounds)
    if declared := re.fullmatch(r'"?sep=([\t;,|])"?\s*', lines[0], re.IGNORECASE):  # Excel's own hint
        lines[0] = ""
    separator = declared[1] if declared else _separator(lines, find_header)
    whole = [Row(number, (cell,)) for number, line in enumerate(lines, 1) if (cell := _lone_cell(line))]
    if not separator and _has_cell_of_several_lines(lines):
        separator = "\t"  # which no line has, so each row is one cell
    return Grid(_split(lines, separator) if separator else whole, whole)


def _separator(lines: Sequence[str], find_header: HeaderFinder) -> str:
    """What the header is divided by, or without a header what most lines are. Empty for one column."""
    sample = list(islice((line[:_SAMPLE_WIDTH] for line in lines if line.strip()), _SAMPLE_LINES))
    widths, divided = {}, {}
    for separator in SEPARATORS:
        rows = [row for line in sample if (row := Row(0, _cells(line, separator))).filled]
        if (header := find_header(rows[: 2 * ROWS_ABOVE_HEADER])) is not None:
            widths[separator] = len(rows[header].cells)
        divided[separator] = sum(len(row.cells) > 1 for row in rows)
    if widths and widths[widest := max(widths, key=widths.__getitem__)] > 1:
        return widest
    if divided["\t"]:  # nobody types one inside a name
        return "\t"
    usual = max(divided, key=divided.__getitem__)
    return usual if not widths and 2 * divided[usual] > len(sample) else ""


def _has_cell_of_several_lines(lines: Sequence[str]) -> bool:
    """A spreadsheet puts such a cell in quotation marks. A whole list in them is still a list."""
    odd = [line for line in lines if line.count('"') % 2]
    return len(odd) > 1 and odd[0].startswith('"') and odd[1].endswith('"') and not lines[0].startswith('"')


def _cells(line: str, separator: str) -> tuple[str, ...]:
    return tuple(map(clean, next(csv.reader([line], delimiter=separator, skipinitialspace=True))))


def _lone_cell(line: str) -> str:
    cell = clean(line).rstrip(",; ")
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        cell = cell[1:-1].replace('""', '"').strip()
    return cell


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
        raise limits.unreadable(
            _("Row %(row)d has a cell that is far too long.") % {"row": number + 1}
        ) from None
    raise limits.unreadable(_("Row %(row)d opens a quotation mark that is never closed.") % {"row": number})
