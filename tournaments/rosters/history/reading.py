"""A file or pasted text to dated results. This needs no database."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.refusals import Refusal
from tournaments.rosters.history import cells, columns, dates
from tournaments.rosters.history.problems import BOUNDS, CODE, QUOTED, BadCell, bad_rows, unreadable
from tournaments.rosters.tables.opening import open_table
from tournaments.rosters.tables.rows import Grid, Row

#: Told how many rows have been read, and how many there are.
Progress = Callable[[int, int], None]

ROWS_A_STEP = 2000
EVENT_LENGTH = 200
_RULE = re.compile(r"[-=+:| ]+")
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum|count|summe|gesamt|average)\b", re.IGNORECASE)
_LIKE_A_DATE = re.compile(r"\d[-/. ]\w+[-/. ,]+\d")
_USUAL = ("date", "winner", "loser", "length", "score", "event")


class Side(NamedTuple):
    name: str
    username: str = ""
    start: int | None = None


class Line(NamedTuple):
    row: int
    day: date
    winner: Side
    loser: Side
    length: int
    score: str
    event: str
    credit: float


@dataclass(frozen=True)
class History:
    lines: Sequence[Line]  # in the order in which they count
    notes: Sequence[str]  # whatever was guessed or left out
    skipped: int


def read_history(
    source: bytes | str,
    *,
    dates_are: str = "",
    length: int | None = None,
    encoding: str = "",
    sheet: str = "",
    progress: Progress | None = None,
) -> History:
    """`length` is for the rows that give none. A day's results count by their times, or else in row order."""
    table = _open(source, encoding, sheet)
    reader = _Reader(table, length)
    for count, row in enumerate(table.rows):
        reader.read(row)
        if progress and not count % ROWS_A_STEP:
            progress(count, len(table.rows))
    lines = reader.dated(dates_are)
    if not lines:
        raise unreadable(" ".join([_("There are no results here."), *reader.skipped[:3]]))
    return History(lines, [*table.notes, *reader.notes()], len(reader.skipped))


def _open(source: bytes | str, encoding: str, sheet: str) -> Grid:
    if (
        isinstance(source, str)
        and not re.search("[\t|]", source)
        and re.search(r"(?i)winner  +loser", source)
    ):
        source = re.sub("  +", "\t", source)  # columns that were lined up with spaces
    try:
        return open_table(source, columns.find_header, encoding=encoding, sheet=sheet, bounds=BOUNDS)
    except Refusal as refusal:
        refusal.code = "history_too_large" if refusal.status == 413 else CODE
        raise


class _Reader:
    def __init__(self, table: Grid, length: int | None) -> None:
        self.usual_length, self.today = length, timezone.localdate()
        self.found: list[tuple[Line, str, dates.Written]] = []
        self.problems: list[str] = []
        self.skipped: list[str] = []
        self.guesses: list[str] = []
        self.odd_scores: list[int] = []
        self.turned_scores: list[int] = []
        # A history says the same few things again and again.
        self.plain, self.name_in = cache(cells.plain), cache(cells.name_in)
        self.length_in = cache(cells.length_in)
        self.date_in = cache(lambda cell: dates.read_date(cell, self.today))
        self.layout: columns.Layout = {}
        self.width = 0
        if columns.find_header(table.rows) is None and table.rows:
            self._do_without_header(table.rows)

    def _do_without_header(self, rows: Sequence[Row]) -> None:
        first = next((row for row in rows[:5] if len(row.filled) > 2), rows[0])
        start = first.cells.index(first.filled[0])
        if not (len(first.filled) > 2 and _LIKE_A_DATE.search(first.filled[0])):
            raise unreadable(_("No header was found. Begin with a row of Date, Winner, Loser and Length."))
        self.layout = {name: at for at, name in enumerate(_USUAL, start)}
        self.width = start + len(_USUAL)
        self.guesses.append(
            _("There is no header, so the columns were read as Date, Winner, Loser, Length, Score and Event.")
        )

    def read(self, row: Row) -> None:
        try:
            if columns.is_header(row):
                self.layout, self.width = columns.layout_of(row), len(row.cells)
                if "length" not in self.layout and self.usual_length is None:
                    detail = _(
                        "The header on row %(row)d has no column called Length. Add one, or give a"
                        " length for all."
                    )
                    raise unreadable(detail % {"row": row.number})
            elif not self._is_aside(row):
                self._read_result(row)
        except BadCell as bad:
            self.problems.append(bad.on_row(row.number))

    def _is_aside(self, row: Row) -> bool:
        """A title, a comment or a total. Anything that may be a result is read as one, or refused."""
        filled = row.filled
        if _RULE.fullmatch(filled[0]) and _RULE.fullmatch(row.text):
            return True
        if not self.layout:
            if len(filled) > 3 and any(map(_LIKE_A_DATE.match, filled)):
                raise BadCell(_("Row %(row)d looks like a result, but is above the header."))
        elif len(filled) == 1:
            if _LIKE_A_DATE.search(filled[0]) and len(re.split("[,;|]", filled[0])) > 3:
                raise BadCell(_("Row %(row)d is not divided into cells as the others are."))
        elif not filled[0].startswith("# ") and (
            not _TOTAL.match(filled[0]) or any(map(_LIKE_A_DATE.search, filled))
        ):
            return False
        self._skip(row, _("Row %(row)d (“%(text)s”) is not a result and was skipped."))
        return True

    def _skip(self, row: Row, sentence: str) -> None:
        self.skipped.append(sentence % {"row": row.number, "text": row.text[:QUOTED]})

    def _read_result(self, row: Row) -> None:
        if any(row.cells[self.width :]):
            raise BadCell(
                _("Row %(row)d has more cells than the header. Put a name with a comma in quotation marks.")
            )
        given = dict.fromkeys((*columns.HEADINGS, "time"), "")
        given.update((name, self.plain(row.cell(at))) for name, at in self.layout.items())
        is_bye = given["loser"].lower() in cells.UNPLAYED and not given["loser_username"]
        if is_bye or not cells.UNPLAYED.isdisjoint((given["score"].lower(), given["length"].lower())):
            self._skip(row, _("Row %(row)d (“%(text)s”) was not played, and was skipped."))
            return
        if not given["date"]:
            raise BadCell(_("Row %(row)d has no date. Every result needs its own."))
        has_time = re.match(r"\d\d?:\d\d", given["time"]) and ":" not in given["date"].removesuffix(
            " 00:00:00"
        )
        written = self.date_in(
            f"{given['date'].removesuffix(' 00:00:00')} {given['time']}" if has_time else given["date"]
        )
        winner, loser = (
            Side(
                self.name_in(given[side], bool(given[f"{side}_username"])),
                given[f"{side}_username"].removeprefix("@").lower()[:QUOTED],
                cells.start_in(given[f"{side}_start"]),
            )
            for side in ("winner", "loser")
        )
        length = (
            self.usual_length
            if self.usual_length and not given["length"]
            else self.length_in(given["length"])
        )
        score, event = self._score(row.number, given, length), given["event"][:EVENT_LENGTH].rstrip()
        line = Line(
            row.number, self.today, winner, loser, length, score, event, cells.credit_in(given["credit"])
        )
        self.found.append((line, given["date"], written))

    def _score(self, row: int, given: dict[str, str], length: int) -> str:
        won, lost = cells.whole_in(given["winner_points"]), cells.whole_in(given["loser_points"])
        if won is None or lost is None:
            if (score := cells.score_in(given["score"])) is None or score[0] == score[1]:
                self.odd_scores += [] if given["score"].lower() in cells.NOTHING else [row]
                return ""
            self.turned_scores += [row] if score[0] < score[1] else []
            won, lost = max(score), min(score)
        if won <= lost or (lost >= length > 1):
            sentence = _(
                "Row %(row)d has the score %(text)s, which cannot be the winner's in a match to %(length)d."
            )
            raise BadCell(sentence, f"{won}-{lost}", length=length)
        return f"{won}-{lost}"

    def dated(self, asked: str) -> list[Line]:
        """Other faults come first, so that nobody answers a question and is then refused."""
        self._refuse_problems()
        order = dates.settle_order(((line.row, cell, written) for line, cell, written in self.found), asked)
        timed = []
        for line, cell, written in self.found:
            try:
                timed.append((self._day(cell, written, order), written.seconds, line))
            except BadCell as bad:
                self.problems.append(bad.on_row(line.row))
        self._refuse_problems()
        self._note_dates(order)
        return [line._replace(day=day) for day, _seconds, line in sorted(timed, key=lambda each: each[:2])]

    def _day(self, cell: str, written: dates.Written, order: str) -> date:
        day = written.readings.get("") or written.readings.get(order)
        if day is None:
            sentence = _(
                "Row %(row)d has “%(text)s”, which is no date in the order that was chosen (%(order)s)."
            )
            raise BadCell(sentence, cell, order=order)
        if day > self.today + timedelta(days=1):
            raise BadCell(_("Row %(row)d has the date “%(text)s”, which is in the future."), cell)
        if day.year < dates.FIRST_YEAR:
            raise BadCell(
                _("Row %(row)d has the date “%(text)s”, which is before %(year)d."),
                cell,
                year=dates.FIRST_YEAR,
            )
        return day

    def _refuse_problems(self) -> None:
        if self.problems:
            raise bad_rows(self.problems)

    def _note_dates(self, order: str) -> None:
        """One example of each way of writing a date that could have been read otherwise."""
        examples = {
            each.is_serial: (cell, each.readings.get("") or each.readings[order])
            for _line, cell, each in reversed(self.found)
            if each.is_serial or "" not in each.readings
        }
        for cell, day in examples.values():
            self.guesses.append(
                _("“%(text)s” was read as %(date)s.") % {"text": cell, "date": date_format(day)}
            )
        if False in examples and any(cell.endswith("00:00:00") for _line, cell, _each in self.found):
            self.guesses.append(
                _(
                    "Some dates are text and some are not. Check that the spreadsheet has not"
                    " swapped days and months."
                )
            )

    def notes(self) -> list[str]:
        notes = [*self.guesses, *self.skipped[:10]]
        if (more := len(self.skipped) - 10) > 0:
            sentence = ngettext("%(count)d more row was skipped.", "%(count)d more rows were skipped.", more)
            notes.append(sentence % {"count": more})
        if self.odd_scores:
            sentence = _(
                "Scores that show no winner were left out, first on row %(row)d. The results still count."
            )
            notes.append(sentence % {"row": self.odd_scores[0]})
        if self.turned_scores:
            sentence = _(
                "Where a score begins with the lower number, as on row %(row)d, the higher was"
                " given to the winner."
            )
            notes.append(sentence % {"row": self.turned_scores[0]})
        return notes
