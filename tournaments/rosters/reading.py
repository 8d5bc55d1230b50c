"""A file or pasted text to a roster. This needs no database."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from players.names import NAME_LENGTH
from tournaments.core.folding import fold
from tournaments.core.refusals import Invalid
from tournaments.rosters import delimited, encodings, limits, workbook
from tournaments.rosters.columns import Row, find_header, meaning_of

_PROBLEMS_LISTED = 20
_NO_SEED = {"", "-", "–", "—", "n/a", "na", "none", "null", "#n/a", "unseeded"}
_SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NULL!", "#NUM!"}
#: Bare or in brackets. It starts only where a word does, or a long cell would cost its length squared.
_ADDRESS = re.compile(r"(?<![^\s<(\[])[<(\[]?(?:mailto:)?[^\s@<>()\[\]]+@[^\s@<>()\[\]]+\.\w+[>)\]]?")
_TOTALS = {"total", "totals", "grand total", "sum", "count"}


@dataclass(frozen=True)
class Line:
    """One player as the list gives them."""

    row: int
    name: str
    username: str = ""
    seed: int | None = None


@dataclass(frozen=True)
class Roster:
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()  # whatever was skipped or guessed, so that nothing happens silently


class _BadRow(ValueError):
    pass


def read_roster(source: bytes | str, *, encoding: str = "", sheet: str = "") -> Roster:
    """Read an uploaded file (bytes) or pasted names. The content decides the format, never a file name."""
    limits.check_size(len(source))
    rows, note = _rows(source, encoding, sheet)
    notes = [note] if note else []
    header = find_header(rows)
    if header is None:
        rows, columns, width = _without_header(rows)
    else:
        columns, width = _columns(rows[header], notes), len(rows[header].cells)
        notes += [_skipped(row, "is above the header") for row in rows[:header]]
        rows = _body(rows[header], rows[header + 1 :], notes)
    if not rows:
        raise limits.unreadable("There are no names in this list.")
    if len(rows) > limits.MAX_PLAYERS:
        raise limits.too_large(f"A roster can hold at most {limits.MAX_PLAYERS:,} players.")
    return Roster(_lines(rows, columns, width), tuple(notes[:_PROBLEMS_LISTED]))


def refuse_rows(problems: Sequence[str]) -> Invalid:
    """One refusal for all bad rows, so that the organiser can mend them in one go."""
    listed = list(problems[:_PROBLEMS_LISTED])
    if more := len(problems) - len(listed):
        listed.append(f"{more} more rows have problems.")
    return Invalid(" ".join(listed), code="unreadable_roster", fields={"rows": listed})


def _rows(source: bytes | str, encoding: str, sheet: str) -> tuple[list[Row], str]:
    note = ""
    if isinstance(source, bytes):
        if source.startswith(workbook.ZIP_SIGNATURE):
            return workbook.rows_of(source, sheet)
        if source.startswith(workbook.OLD_EXCEL_SIGNATURE):
            raise limits.unreadable("This workbook is an old .xls or has a password. Save it as plain .xlsx.")
        source, note = encodings.decode(source, encoding)
    encodings.check_text(source)
    if source.lstrip().startswith(("%PDF", "{", "[{", "<?xml", "<!DOCTYPE", "<html")):
        raise limits.unreadable("This is a document, not a list. Copy the names and paste them instead.")
    return delimited.rows_of(source), note


def _skipped(row: Row, reason: str) -> str:
    return f"Row {row.number} (“{' '.join(filter(None, row.cells))[:60]}”) {reason} and was skipped."


def _body(header: Row, rows: Sequence[Row], notes: list[str]) -> list[Row]:
    body = []
    headings = [fold(cell) for cell in header.cells]
    for row in rows:
        first = next(filter(None, row.cells))
        if fold(row.cells[0]) == headings[0] and [fold(cell) for cell in row.cells] == headings:
            notes.append(_skipped(row, "repeats the header"))
        elif first.casefold().partition(":")[0] in _TOTALS:
            notes.append(_skipped(row, "is a total"))
        elif first.startswith("# "):
            notes.append(_skipped(row, "is a comment"))
        else:
            body.append(row)
    return body


def _columns(header: Row, notes: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, heading in enumerate(header.cells):
        meaning = meaning_of(heading)
        if meaning in columns:
            other = header.cells[columns[meaning]]
            cause = f"Row {header.number} has both “{other}” and “{heading}”. Rename or remove one of them."
            raise refuse_rows([cause])
        if meaning:
            columns[meaning] = column
    if unused := [heading[:30] for heading in header.cells if heading and not meaning_of(heading)]:
        notes.append(f"Columns not used: {', '.join(unused[:10])}.")
    if "name" in columns and ("first" in columns) != ("last" in columns):  # "Vorname; Name", "Name, Surname"
        columns["last" if "first" in columns else "first"] = columns.pop("name")
    return columns


def _without_header(rows: list[Row]) -> tuple[list[Row], dict[str, int], int]:
    """Names are in the only column that has words, or along the only row."""
    if len(rows) == 1 and len(names := [cell for cell in rows[0].cells if cell]) > 2:
        return [Row(number, (name,)) for number, name in enumerate(names, 1)], {"name": 0}, 1
    wordy: set[int] = set()
    for row in rows:
        wordy |= {at for at, cell in enumerate(row.cells) if "@" not in cell and re.search(r"[^\W\d_]", cell)}
        if len(wordy) > 1:
            cause = (
                f"Row {row.number} (“{', '.join(filter(None, row.cells))[:60]}”) has text in more than one"
                " column, and no header says which is the name. Put one name on each line, or add a first row"
                " such as “Name”, “Name, Club” or “Last name, First name”."
            )
            raise refuse_rows([cause])
    return rows, {"name": min(wordy, default=0)}, max((len(row.cells) for row in rows), default=0)


def _lines(rows: Sequence[Row], columns: dict[str, int], width: int) -> tuple[Line, ...]:
    lines, problems = [], []
    for row in rows:
        try:
            if any(row.cells[width:]):
                raise _BadRow("has more cells than the header. Put a name with a comma in quotation marks.")
            lines.append(_line(row, columns))
        except _BadRow as cause:
            problems.append(f"Row {row.number} {cause}")
    if problems:
        raise refuse_rows(problems)
    return tuple(lines)


def _line(row: Row, columns: dict[str, int]) -> Line:
    cell = {meaning: row.cell(column) for meaning, column in columns.items()}
    name = cell.get("name") or f"{cell.get('first', '')} {cell.get('last', '')}".strip()
    username = cell.get("username", "").removeprefix("@")
    if _ADDRESS.search(name):  # names are public
        name = " ".join(_ADDRESS.sub("", name).split()).strip(" \"',;:-–")
        if not (name or username):
            raise _BadRow("has an e-mail address in place of a name, which everyone would see.")
    if not (name or username):
        raise _BadRow("has no name.")
    if name in _SPREADSHEET_ERRORS:
        raise _BadRow(f"has the spreadsheet error {name} in place of a name.")
    if max(len(name), len(username)) > NAME_LENGTH:
        raise _BadRow(f"has a name longer than {NAME_LENGTH} characters.")
    if not (username or any(letter.isalpha() for letter in name)):
        raise _BadRow(f"has “{name}”, with no letter in it, in place of a name.")
    return Line(row.number, name, username, _seed(cell.get("seed", "")))


def _seed(cell: str) -> int | None:
    if cell.casefold() in _NO_SEED:
        return None
    number = re.fullmatch(r"['#+]?0*([1-9][0-9]{0,3})(?:[.,]0{0,2})?", fold(cell))
    if number is None or int(number[1]) > limits.MAX_PLAYERS:
        raise _BadRow(
            f"has the seed “{cell[:20]}”, which is not a whole number from 1 to {limits.MAX_PLAYERS:,}."
        )
    return int(number[1])
