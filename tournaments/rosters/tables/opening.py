"""The one way in: whatever was pasted or uploaded, to a table."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.core.refusals import Invalid
from tournaments.rosters import limits
from tournaments.rosters.tables import delimited, encodings, workbook
from tournaments.rosters.tables.rows import Grid, HeaderFinder

_DOCUMENTS = ("%PDF", "{", "[{", "<?xml", "<!DOCTYPE", "<html")


def open_table(
    source: bytes | str,
    find_header: HeaderFinder,
    *,
    encoding: str = "",
    sheet: str = "",
    bounds: limits.Bounds = limits.ROSTER,
) -> Grid:
    """Read an uploaded file (bytes) or a paste. The content decides the format, never a file name."""
    limits.check_size(len(source), bounds)
    notes: list[str] = []
    if isinstance(source, bytes):
        if source.startswith(workbook.ZIP_SIGNATURE):
            return workbook.table_of(source, find_header, sheet, bounds)
        if source.startswith(workbook.OLD_EXCEL_SIGNATURE):
            raise limits.unreadable(
                _("This workbook is an old .xls or has a password. Save it as plain .xlsx.")
            )
        if source.startswith(b"%PDF"):
            raise _document()
        source, notes = encodings.decode(source, encoding)
    encodings.check_text(source)
    if source.lstrip().startswith(_DOCUMENTS):
        raise _document()
    return replace(delimited.table_of(source, find_header, bounds), notes=notes)


def _document() -> Invalid:
    return limits.unreadable(_("This is a document, not a list. Copy its rows and paste them instead."))
