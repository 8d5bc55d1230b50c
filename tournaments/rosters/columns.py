"""Which columns of a table hold the names: by their headings, by their content, or as the organiser says."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.core.folding import fold
from tournaments.core.refusals import Invalid, invalid
from tournaments.rosters import limits, names
from tournaments.rosters import vocabulary as known
from tournaments.rosters.headings import find_header, heading_of
from tournaments.rosters.lines import QUOTED
from tournaments.rosters.tables.rows import ROWS_ABOVE_HEADER, Row

_SAMPLE_ROWS = 200
_MEANINGS = ("name", "first", "last", "username", "seed")


class WhichColumn(Invalid):
    """The organiser has to choose among `columns`."""

    def __init__(self, cause: str, columns: Sequence[str]) -> None:
        offered = [f"{number}: {label}" for number, label in enumerate(columns, 1)]
        super().__init__(cause, code="unreadable_roster", fields={"rows": [cause], "name_column": offered})
        self.columns = tuple(columns)


@dataclass
class Layout:
    above: Sequence[Row]
    header: Row | None
    body: Sequence[Row]
    #: By meaning. Several columns of one meaning are joined.
    columns: dict[str, list[int]] = field(default_factory=dict)
    guesses: list[str] = field(default_factory=list)

    @property
    def labels(self) -> tuple[str, ...]:
        """What to call each column: its heading, or else its first cell."""
        rows = [*filter(None, [self.header]), *self.body[:_SAMPLE_ROWS]]
        width = min(max((len(row.cells) for row in rows), default=0), limits.MAX_COLUMNS)
        labels = [next((row.cell(at)[:QUOTED] for row in rows if row.cell(at)), "") for at in range(width)]
        while labels and not labels[-1]:
            labels.pop()
        return tuple(labels)

    @property
    def name_columns(self) -> list[int]:
        return self.columns.get("name") or [*self.columns.get("first", []), *self.columns.get("last", [])]

    def read(self, row: Row, meaning: str) -> str:
        return " ".join(filter(None, map(row.cell, self.columns.get(meaning, []))))

    def name(self, row: Row) -> str:
        first, last = (names.name_in(self.read(row, part)).name for part in ("first", "last"))
        return self.read(row, "name") or names.joined(first, last)

    def values(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.body[:_SAMPLE_ROWS] if row.cell(column)]


def lay_out(rows: Sequence[Row], name_column: str = "") -> Layout:
    """`name_column` is a heading or a number from 1. Several, as "2+1", are joined in that order."""
    at = find_header(rows)
    if at is None or (len(rows[at].filled) == 1 and _unknown_header(rows) is not None):
        at = _unknown_header(rows)
    layout = Layout([], None, rows) if at is None else Layout(rows[:at], rows[at], rows[at + 1 :])
    if layout.header:
        _by_headings(layout, layout.header, with_names=not name_column)
        if len(layout.header.filled) == 1 and not any(map(_is_wordy, map(layout.name, layout.body))):
            layout.columns.pop("name", None)  # it was a title, over the row numbers
    if name_column:
        layout.columns["name"] = _chosen(name_column, layout.labels)
    elif layout.body and not layout.name_columns and "username" not in layout.columns:
        layout.columns["name"] = [_by_content(layout)]
    used = {at for columns in layout.columns.values() for at in columns}
    headings = layout.header.cells if layout.header else ()
    if unused := [heading[:30] for at, heading in enumerate(headings) if heading and at not in used]:
        layout.guesses.append(_("Columns not used: %(columns)s.") % {"columns": ", ".join(unused[:10])})
    return layout


def _is_wordy(cell: str) -> bool:
    name = names.name_in(cell).name
    return bool(re.search(r"[^\W\d_]", names.TIME.sub("", name))) and fold(name) not in known.REMARK


def _unknown_header(rows: Sequence[Row]) -> int | None:
    """A header that names no name: it has some other heading, or words over numbers and addresses."""
    for index, row in enumerate(rows[: ROWS_ABOVE_HEADER + 1]):
        below = rows[index + 1 :][:_SAMPLE_ROWS]
        if len(row.filled) < 2 or not below:
            continue
        if any(character.isdigit() or character == "@" for character in row.text):
            return None
        for at, cell in enumerate(row.cells[: limits.MAX_COLUMNS]):
            values = [each.cell(at) for each in below if each.cell(at)]
            is_known = heading_of(cell) == ("other", True) and fold(cell) not in known.REMARK
            if cell and values and (is_known or all(re.search(r"\d|\w@", value) for value in values)):
                return index
        return None
    return None


def _by_headings(layout: Layout, header: Row, with_names: bool) -> None:
    found = defaultdict(list)
    for at, cell in enumerate(header.cells[: limits.MAX_COLUMNS]):
        meaning = heading_of(cell).meaning
        values = layout.values(at)
        # Older Google Forms call the e-mail address "Username".
        is_address = meaning == "username" and values and all(map(names.ADDRESS.search, values))
        is_unused = meaning == "name" and set(map(fold, values)) <= {"anonymous"} and len(header.filled) > 2
        if meaning in (_MEANINGS if with_names else _MEANINGS[3:]) and not (is_address or is_unused):
            found[meaning].append(at)
    columns = {meaning: _among(layout, header, meaning, rivals) for meaning, rivals in found.items()}
    if "name" in columns and ("first" in columns) != ("last" in columns):  # "Vorname; Name", "Name, Surname"
        part, other = ("first", "last") if "first" in columns else ("last", "first")
        layout.columns = columns
        if all(layout.read(row, part) in layout.read(row, "name") for row in layout.body[:_SAMPLE_ROWS]):
            del columns[part]
        else:
            columns[other] = columns.pop("name")
    layout.columns = columns


def _among(layout: Layout, header: Row, meaning: str, rivals: list[int]) -> list[int]:
    """Of several columns with one meaning, the one to read."""
    rivals = [at for at in rivals if layout.values(at)] or rivals[:1]
    if len({tuple(layout.values(at)) for at in rivals}) == 1:
        return rivals[:1]
    if meaning == "last" and known.SURNAME_PART & set(known.words_of(header.cells[rivals[0]])):
        return rivals
    is_form = not known.FORM_TIME.isdisjoint(known.words_of(" ".join(header.cells[: rivals[0]])))
    if is_form and len(rivals) == 2:
        best = rivals[1:]
    else:
        best = [at for at in rivals if heading_of(header.cells[at]).exact]
    one, other = (header.cells[at][:QUOTED] for at in rivals[:2])
    if len(best) != 1:
        cause = _(
            "Row %(row)d has both “%(one)s” and “%(other)s”. Choose the name column, or remove one of them."
        )
        raise WhichColumn(cause % {"row": header.number, "one": one, "other": other}, layout.labels)
    layout.guesses.append(_guessed(layout, best[0]))
    return best


def _by_content(layout: Layout) -> int:
    """The only column with words, or else the only one with full names."""
    words = {at: list(filter(_is_wordy, layout.values(at))) for at in range(len(layout.labels))}
    most = max(map(len, words.values()), default=0)
    wordy = [at for at, values in words.items() if values and 2 * len(values) >= most]
    if sum(map(bool, words.values())) <= 1 and not layout.header:
        return min(wordy, default=0)
    likely = [at for at in wordy if (len(wordy) == 1 and _vary(words[at])) or _holds_full_names(words[at])]
    if len(likely) != 1:
        row = next((row for row in layout.body if len(row.filled) > 1), layout.body[0])
        cause = _(
            "Row %(row)d (“%(text)s”) has text in more than one column, and no header says which is the name."
            " Choose the name column, or add a first row such as “Name, Club” or “Last name, First name”."
        )
        raise WhichColumn(cause % {"row": row.number, "text": ", ".join(row.filled)[:QUOTED]}, layout.labels)
    layout.guesses.append(_guessed(layout, likely[0]))
    return likely[0]


def _vary(values: Sequence[str]) -> bool:
    """Divisions and answers repeat. Names hardly do."""
    return 4 * len(set(values)) > 3 * len(values)


def _holds_full_names(values: Sequence[str]) -> bool:
    full = {name for value in values if names.is_full_name(name := names.turned(names.name_in(value).name))}
    return 3 * len(full) > 2 * len(values)


def _guessed(layout: Layout, at: int) -> str:
    sentence = _(
        "The names were read from column %(number)d (“%(label)s”). If that is wrong, choose another."
    )
    return sentence % {"number": at + 1, "label": layout.labels[at]}


def _chosen(name_column: str, labels: Sequence[str]) -> list[int]:
    by_key = {fold(label): at for at, label in enumerate(labels) if label}
    by_key |= {str(at + 1): at for at in range(len(labels))}
    whole = fold(name_column[:QUOTED])
    keys = [whole] if whole in by_key else [fold(part) for part in name_column.split("+")]
    if not all(key in by_key for key in keys):
        listed = ", ".join(f"{number} ({label})" for number, label in enumerate(labels, 1) if label)
        cause = _("There is no column “%(column)s”. Choose one of: %(columns)s.")
        raise invalid("name_column", cause % {"column": name_column[:QUOTED], "columns": listed})
    return [by_key[key] for key in keys]
