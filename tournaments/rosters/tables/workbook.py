"""An .xlsx workbook to rows."""

import io
import warnings
import zipfile
from typing import Any

import openpyxl
from django.utils.translation import gettext as _

from tournaments.core.folding import fold
from tournaments.core.refusals import Refusal
from tournaments.rosters import limits
from tournaments.rosters.tables.rows import Grid, HeaderFinder, Row, clean

_CELL_LENGTH = 400  # past any name; one long text can be shared by every cell
ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password


def table_of(
    data: bytes, find_header: HeaderFinder, sheet: str = "", bounds: limits.Bounds = limits.ROSTER
) -> Grid:
    """The sheet that is named, or else the only one with a header."""
    sheets = _read(data, bounds)
    if not sheets:
        return Grid([])
    if sheet:
        titles = [title for title in sheets if fold(title) == fold(sheet)]
        cause = _("No sheet called “%(sheet)s” has anything in it. Name one of: %(sheets)s.")
    else:
        titles = [title for title, rows in sheets.items() if find_header(rows) is not None] or list(sheets)
        cause = _("Several sheets could be the one to read. Name one of: %(sheets)s.")
    if len(titles) != 1:
        raise limits.unreadable(cause % {"sheet": sheet[:40], "sheets": ", ".join(titles or sheets)})
    note = _("Only the sheet “%(sheet)s” was read.") % {"sheet": titles[0]}
    return Grid(sheets[titles[0]], notes=[note] if len(sheets) > 1 else [])


def _read(data: bytes, bounds: limits.Bounds) -> dict[str, list[Row]]:
    try:
        _check_archive(data, bounds)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and charts, which go unread
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            if len(book.worksheets) > limits.MAX_SHEETS:
                raise limits.too_large(
                    _("A workbook can have at most %(most)d sheets.") % {"most": limits.MAX_SHEETS}
                )
            return _visible_sheets(book.worksheets, bounds)
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise limits.unreadable(
            _("This is not a readable workbook. Save it again as .xlsx or CSV.")
        ) from error


def _check_archive(data: bytes, bounds: limits.Bounds) -> None:
    """zipfile never inflates a member past its declared size, so the declared sizes bound the work."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise zipfile.BadZipFile("Workbooks are deflated, and other methods are unpacked without a bound.")
    if sum(member.file_size for member in members) > bounds.unpacked:
        raise limits.too_large(
            _("A workbook can unpack to at most %(most)d MB.") % {"most": bounds.unpacked // 1_000_000}
        )


def _visible_sheets(worksheets: list[Any], bounds: limits.Bounds) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    count = 0
    for sheet in worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs record a wrong size
        for number, values in enumerate(sheet.iter_rows(max_col=bounds.columns, values_only=True), 1):
            count += 1
            limits.check_row_count(count, bounds)
            if any(cells := tuple(map(_text, values))):
                sheets.setdefault(sheet.title, []).append(Row(number, cells))
    return sheets


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return clean(str(value)[:_CELL_LENGTH].replace("_x000D_", " "))
