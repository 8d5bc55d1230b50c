"""An .xlsx workbook to rows."""

import io
import warnings
import zipfile
from typing import Any

import openpyxl

from tournaments.core.folding import fold
from tournaments.core.refusals import Refusal
from tournaments.rosters import limits
from tournaments.rosters.columns import Row, clean, find_header

_CELL_LENGTH = 400  # past any name; one long text can be shared by every cell
ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password


def rows_of(data: bytes, sheet: str = "") -> tuple[list[Row], str]:
    """The rows of the sheet that holds the roster, and a note if there were others."""
    sheets = _read(data)
    titles = [title for title in sheets if fold(title) == fold(sheet)] if sheet else _likely(sheets)
    if not sheets:
        return [], ""
    if len(titles) != 1:
        cause = (
            f"No sheet called “{sheet[:40]}” has anything in it"
            if sheet
            else "Several sheets could be the roster"
        )
        raise limits.unreadable(f"{cause}. Name one of: {', '.join(titles or sheets)}.")
    note = f"Only the sheet “{titles[0]}” was read." if len(sheets) > 1 else ""
    return sheets[titles[0]], note


def _likely(sheets: dict[str, list[Row]]) -> list[str]:
    return [title for title, rows in sheets.items() if find_header(rows) is not None] or list(sheets)


def _read(data: bytes) -> dict[str, list[Row]]:
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and charts, which go unread
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            if len(book.worksheets) > limits.MAX_SHEETS:
                raise limits.too_large(f"A workbook can have at most {limits.MAX_SHEETS} sheets.")
            return _visible_sheets(book.worksheets)
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise limits.unreadable("This is not a readable workbook. Save it again as .xlsx or CSV.") from error


def _check_archive(data: bytes) -> None:
    """zipfile never inflates a member past its declared size, so the declared sizes bound the work."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise zipfile.BadZipFile("Workbooks are deflated, and other methods are unpacked without a bound.")
    if sum(member.file_size for member in members) > limits.MAX_UNPACKED_BYTES:
        raise limits.too_large(
            f"A workbook can unpack to at most {limits.MAX_UNPACKED_BYTES // 1_000_000} MB."
        )


def _visible_sheets(worksheets: list[Any]) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    count = 0
    for sheet in worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs record a wrong size
        for number, values in enumerate(sheet.iter_rows(max_col=limits.MAX_COLUMNS, values_only=True), 1):
            count += 1
            limits.check_row_count(count)
            if any(cells := tuple(map(_text, values))):
                sheets.setdefault(sheet.title, []).append(Row(number, cells))
    return sheets


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return clean(str(value)[:_CELL_LENGTH].replace("_x000D_", " "))
