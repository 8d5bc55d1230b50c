"""A file or pasted text to a roster. This needs no database."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from players.names import NAME_LENGTH
from tournaments.core.folding import fold
from tournaments.core.numbers import grouped
from tournaments.rosters import chats, limits, names
from tournaments.rosters import vocabulary as known
from tournaments.rosters.chats import Item
from tournaments.rosters.columns import Layout, WhichColumn, lay_out
from tournaments.rosters.headings import find_header
from tournaments.rosters.lines import QUOTED, LeftOut, Line, Roster, above_header, not_a_player
from tournaments.rosters.matching import LEAVE_OUT
from tournaments.rosters.tables.opening import open_table
from tournaments.rosters.tables.rows import Grid, Row

_NO_SEED = {"", "-", "–", "—", "n/a", "na", "none", "null", "#n/a", "unseeded"}
_SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NULL!", "#NUM!"}
_NO_NAME = {"n/a", "null", "nan", "none"}
_EXAMPLES = 5


class _Cells(NamedTuple):
    """A player's row, before it is checked."""

    row: int
    name: str
    username: str = ""
    seed: str = ""
    overflows: bool = False


class _BadRow(ValueError):
    """Its sentence has the placeholder `row`, and perhaps `text` and `most`."""

    def __init__(self, sentence: str, text: str = "", most: object = "") -> None:
        self.sentence, self.parts = sentence, {"text": text[:20], "most": most}


def read_roster(
    source: bytes | str,
    *,
    encoding: str = "",
    sheet: str = "",
    name_column: str = "",
    choices: Mapping[int, str] | None = None,
) -> Roster:
    """A row with a choice is a player, whatever it looks like. One that is left out may have faults."""
    unticked = {row for row, choice in (choices or {}).items() if choice == LEAVE_OUT}
    kept = set(choices or {}) - unticked
    table = open_table(source, find_header, encoding=encoding, sheet=sheet)
    if not name_column and (rows := _as_list(table)) is not None:
        players, left_out, guesses = chats.sort_lines(rows, kept)
        cells = [_Cells(item.row, item.text) for item in players]
        roster = Roster((), tuple(guesses), tuple(left_out), _labels(table))
    else:
        layout = lay_out(table.rows, name_column)
        cells, left_out = _body(layout, kept)
        chosen = tuple(at + 1 for at in layout.name_columns)
        roster = Roster((), tuple(layout.guesses), tuple(left_out), layout.labels, chosen)
    if not cells:
        raise limits.unreadable(" ".join([_("There are no names in this list."), *roster.notes[:_EXAMPLES]]))
    if len(cells) > limits.MAX_PLAYERS:
        most = grouped(limits.MAX_PLAYERS)
        raise limits.too_large(_("A roster can hold at most %(most)s players.") % {"most": most})
    lines = _told_apart(_without_asides(_lines(cells, unticked)))
    guesses = [*table.notes, *roster.guesses, *_changes(lines)]
    turned = tuple(replace(line, name=names.turned(line.name)) for line in lines)
    return replace(roster, lines=turned, guesses=tuple(guesses))


def _labels(table: Grid) -> tuple[str, ...]:
    """Lines that were read whole can still be divided, if the organiser chooses a column."""
    return Layout([], None, table.rows).labels


def _as_list(table: Grid) -> Sequence[Row] | None:
    """The lines, if each is to be read whole and not as cells."""
    rows = table.rows
    if chats.is_conversation(table.lines):
        return table.lines
    if len({at for row in rows for at, cell in enumerate(row.cells) if cell}) <= 1:
        return rows
    if find_header(rows) is not None:
        return None
    if len(rows) == 1 and (run := chats.names_along(rows[0])):
        return run
    return table.lines if _is_surname_first(table) else None


def _is_surname_first(table: Grid) -> bool:
    """Whether the commas are those of "Holt, Mira"."""
    items = chats.unmarked([Item(row.number, row.text) for row in table.lines])
    pairs = [pair for item in items if len(pair := names.name_in(item.text).name.split(", ")) > 1]
    if 2 * len(pairs) <= len(items) or 2 * sum(len(pair) == 2 for pair in pairs) < len(pairs):
        return False
    if not all(names.is_full_name(pair[0]) for pair in pairs):
        return all(pair[0][0].isalpha() for pair in pairs)
    if len({pair[1] for pair in pairs}) < len(pairs):  # a club or a division
        return False
    if all(pair[1][0].isalpha() and fold(pair[1]).strip(".") not in known.SUFFIX for pair in pairs):
        cause = _(
            "“%(text)s” could be a surname and a first name, or a name and something else, and no header says"
            " which is the name. Choose the name column, or add a first row such as “Last name, First name”."
        )
        raise WhichColumn(cause % {"text": ", ".join(pairs[0])[:QUOTED]}, _labels(table))
    return all(len(row.filled) <= 2 for row in table.rows) and pairs[0][1][0].isalpha()


def _body(layout: Layout, kept: Collection[int]) -> tuple[list[_Cells], list[LeftOut]]:
    header = layout.header
    width = len(header.cells) if header and len(header.filled) > 1 else None
    left_out = [above_header(row.number, row.text) for row in layout.above if row.number not in kept]
    is_wide = 2 * sum(len(row.filled) > 1 for row in layout.body) >= len(layout.body)
    rows = [row for row in [*layout.above, header] if row and row.number in kept]
    for row in layout.body:
        if all(re.fullmatch(":?-{3,}:?", cell) for cell in row.filled):
            continue  # the rule under a typed table's header
        if row.number not in kept and (skipped := _skipped(row, layout, is_wide)):
            left_out.append(skipped)
        else:
            rows.append(row)
    plain = chats.unmarked([Item(row.number, layout.name(row)) for row in rows])
    cells = [
        _Cells(
            row.number,
            item.text or layout.name(row),
            layout.read(row, "username"),
            layout.read(row, "seed"),
            overflows=width is not None and any(row.cells[width:]),
        )
        for row, item in zip(rows, plain, strict=True)
    ]
    return cells, left_out


def _skipped(row: Row, layout: Layout, is_wide: bool) -> LeftOut | None:
    first = row.filled[0]
    if layout.header and list(map(fold, row.filled)) == list(map(fold, layout.header.filled)):
        sentence = _("Row %(row)d (“%(text)s”) repeats the header and was skipped.")
    elif row is layout.body[0] and set(known.words_of(layout.name(row))) == known.SUBHEADING:
        return not_a_player(row.number, row.text)
    elif chats.is_total(first):
        sentence = _("Row %(row)d (“%(text)s”) is a total and was skipped.")
    elif first.startswith("# "):
        sentence = _("Row %(row)d (“%(text)s”) is a comment and was skipped.")
    elif len(row.filled) == 1 and not layout.read(row, "seed") and (is_wide or not layout.header):
        is_place = first.isdigit() and not layout.name(row)
        return not_a_player(row.number, row.text) if is_place or not chats.is_player(first) else None
    elif not layout.header and layout.name(row) and not chats.is_player(layout.name(row)):
        return not_a_player(row.number, row.text)
    else:
        return None
    return LeftOut.because(sentence, row.number, row.text)


def _lines(rows: Iterable[_Cells], unticked: Collection[int]) -> list[Line]:
    lines, problems = [], []
    for cells in rows:
        try:
            lines.append(_line(cells))
        except _BadRow as bad:
            if cells.row in unticked:
                lines.append(Line(cells.row, ""))
            else:
                problems.append(bad.sentence % {"row": cells.row, **bad.parts})
    if problems:
        raise limits.refuse_rows(problems)
    return lines


def _line(cells: _Cells) -> Line:
    if cells.overflows:
        raise _BadRow(
            _("Row %(row)d has more cells than the header. Put a name with a comma in quotation marks.")
        )
    if cells.name in _SPREADSHEET_ERRORS:
        raise _BadRow(_("Row %(row)d has the spreadsheet error %(text)s in place of a name."), cells.name)
    name, mention, remark = names.name_in("" if cells.name.casefold() in _NO_NAME else cells.name)
    if sum(names.is_full_name(part.strip()) for part in re.split("[,;]", f"{name},{remark}")) > 2:
        raise _BadRow(_("Row %(row)d has several names. Put each on a line of its own."))
    username = cells.username.removeprefix("@") or ("" if name else mention)
    if max(len(name), len(username)) > NAME_LENGTH:
        raise _BadRow(_("Row %(row)d has a name longer than %(most)d characters."), most=NAME_LENGTH)
    if not (username or any(map(str.isalpha, name))):
        raise _nameless(cells.name)
    return Line(cells.row, name, username, _seed(cells.seed), mention, remark)


def _nameless(cell: str) -> _BadRow:
    if names.ADDRESS.search(cell):
        return _BadRow(_("Row %(row)d has an e-mail address in place of a name, which everyone would see."))
    if names.PHONE.search(cell):
        return _BadRow(_("Row %(row)d has a phone number in place of a name, which everyone would see."))
    if cell and not any(map(str.isalpha, cell)):
        return _BadRow(_("Row %(row)d has “%(text)s”, with no letter in it, in place of a name."), cell)
    return _BadRow(_("Row %(row)d has no name."))


def _seed(cell: str) -> int | None:
    if cell.casefold() in _NO_SEED:
        return None
    number = re.fullmatch(r"['#+]?0*([1-9][0-9]{0,3})(?:[.,]0{0,2})?", unicodedata.normalize("NFKC", cell))
    if number is None or int(number[1]) > limits.MAX_PLAYERS:
        sentence = _("Row %(row)d has the seed “%(text)s”, which is not a whole number from 1 to %(most)s.")
        raise _BadRow(sentence, cell, grouped(limits.MAX_PLAYERS))
    return int(number[1])


def _without_asides(lines: Sequence[Line]) -> Sequence[Line]:
    """Among names without commas, "Mira Holt, Leeds" is Mira Holt and not a Leeds Mira Holt."""
    parted = {line.row: line.name.partition(",") for line in lines if names.turned(line.name) != line.name}
    if len(parted) == len(lines) or not all(names.is_full_name(parts[0]) for parts in parted.values()):
        return lines
    return [
        replace(line, name=parts[0].strip(), remark=f"{parts[2]} {line.remark}".strip())
        if (parts := parted.get(line.row))
        else line
        for line in lines
    ]


def _told_apart(lines: Sequence[Line]) -> list[Line]:
    """ "John Smith (Leeds)" and "John Smith (York)" are two people, so there the remark stays."""
    marks = defaultdict(set)
    for line in lines:
        if _is_mark(line.remark):
            marks[fold(line.name)].add(fold(line.remark))
    return [
        replace(line, name=f"{line.name} ({line.remark.strip('()')})"[:NAME_LENGTH], remark="")
        if _is_mark(line.remark) and len(marks[fold(line.name)]) > 1
        else line
        for line in lines
    ]


def _is_mark(remark: str) -> bool:
    words = known.words_of(remark)
    return 0 < len(words) <= 2 and known.REMARK.isdisjoint(words)


def _changes(lines: Sequence[Line]) -> list[str]:
    notes = []
    if remarks := [f"{line.name}: {line.remark[:QUOTED]}" for line in lines if line.remark]:
        sentence = _("Words beside the names were left out, such as “%(examples)s”.")
        notes.append(sentence % {"examples": "; ".join(remarks[:_EXAMPLES])})
    if name := next((line.name for line in lines if names.turned(line.name) != line.name), ""):
        sentence = _("A name with a comma was read surname first: “%(written)s” is %(name)s.")
        notes.append(sentence % {"written": name, "name": names.turned(name)})
    return notes
