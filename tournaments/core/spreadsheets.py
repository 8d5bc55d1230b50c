"""CSV that is safe to open in a spreadsheet."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

BOM = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
_FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running text as a formula. Numbers stay numbers."""
    if not isinstance(cell, str):
        return cell
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula or cell.startswith(("\t", "\r", "\n")) else cell


def download(name: str, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse(BOM, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    # Quoted, so that a spreadsheet which splits at semicolons cannot start a cell inside a name.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(heading)
    writer.writerows([as_text(cell) for cell in row] for row in rows)
    return response
