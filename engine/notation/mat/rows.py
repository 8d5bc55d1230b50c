"""Cut a game's rows into cells, and tell whose each is.

No two programs agree on column widths, so a cell is known by how it starts and a seat by the order of play.
Distance from the margin is the last resort.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_low

from engine.notation.mat.record import Cell, GameRecord, Kind

ROW_NUMBER = re.compile(r"\s*[0-9]{1,4} ?[).]")
_KEYWORDS = {
    Kind.DOUBLE: r"(?:re)?doubles?",
    Kind.BEAVER: r"beavers?|raccoons?",
    Kind.TAKE: r"takes?|accepts?",
    Kind.DROP: r"drops?|pass(?:es)?|rejects?|refuses?|declines?",
    Kind.RESIGN: r"resign(?:s|ed)?|forfeits?",
    Kind.WIN: r"wins?|won",
    Kind.LOSS: r"loss?es|lost",
}
_START = re.compile(
    r"(?P<board>illegal\s+play\s*\([^()]*(?:\([^()]*\)[^()]*)*\))"  # holds names, which may look like cells
    r"|(?P<row>(?<!\S)[0-9]{1,4}\))"
    r"|(?P<ROLL>(?P<first>[0-9?])(?:[-,](?=[1-6]))?(?P<second>[0-9?]) ?:)|"
    + "|".join(rf"(?P<{kind.name}>(?<![a-z])(?:{words})\b)" for kind, words in _KEYWORDS.items()),
    re.IGNORECASE | re.ASCII,
)
_COMMENT = re.compile(r"\s(?:[;#]|//).*|\{[^{}]*\}")
_ENDINGS = (Kind.WIN, Kind.LOSS, Kind.RESIGN)
_OFFERS = (Kind.DOUBLE, Kind.BEAVER)
_ANSWERS = (Kind.TAKE, Kind.DROP, Kind.BEAVER)
_USUAL_RIGHT = 33
_NEAREST_RIGHT = 14


def cut_row(line: str, number: int) -> list[Cell] | None:
    """The cells of a line, or None if it is not a row. A row number in mid-line starts a new row."""
    line = _COMMENT.sub("", unicodedata.normalize("NFKC", line).expandtabs())
    if label := ROW_NUMBER.match(line):
        line = " " * label.end() + line[label.end() :]
    starts = [start for start in _START.finditer(line) if start.lastgroup != "board"]
    if line[: starts[0].start() if starts else None].strip(" -.|"):
        return None
    rows: list[list[Cell]] = [[]]
    margin = 0
    for start, end in zip(starts, [*(later.start() for later in starts[1:]), None], strict=False):
        if start.lastgroup == "row":
            rows.append([])
            margin = start.start()
        else:
            rows[-1].append(_cell(start, line[start.end() : end], number, len(rows[-1]), margin))
    return [replace(cell, shared=True) if len(row) > 1 else cell for row in rows for cell in row]


def cut_named_win(line: str, number: int, names: Sequence[str]) -> list[Cell] | None:
    """Read `West wins 2 points` as if it stood in West's column."""
    words = " ".join(line.split())
    for seat, name in enumerate(names):
        if words.startswith(f"{name} ") and (cells := cut_row("   " + words[len(name) :], number)):
            return [replace(cells[0], seat=seat)] if cells[0].kind is Kind.WIN else None
    return None


def without_names(line: str, names: Sequence[str]) -> str:
    """A game's first row may name a player again, in front of their play or in their empty column."""
    if any(start.lastgroup == "board" for start in _START.finditer(line)):
        return line  # the names are fields of the position
    for name in sorted(names, key=len, reverse=True):
        if any(map(str.isalpha, name)) and not _START.fullmatch(name):
            spelt = r"\s+".join(map(re.escape, name.split()))
            label = rf"(?<![\w/]){spelt}(?![\w/])(?: ?:(?: ?[0-9]{{1,6}}(?!\S))?)?"
            line = re.sub(rf"{label} ?(?=[1-6]{{2}}:)", "", line)
            line = re.sub(label, lambda found: " " * len(found[0]), line)
    return line


def _cell(start: re.Match[str], text: str, line: int, place: int, margin: int) -> Cell:
    kind, dice = Kind[str(start.lastgroup)], None
    if kind is Kind.ROLL and start["first"] in "123456" and start["second"] in "123456":
        dice = int(start["first"]), int(start["second"])
    return Cell(kind, line, " ".join(text.split()), start.start() - margin, place, dice=dice)


def seat_cells(games: list[GameRecord], spaced: bool) -> None:
    """Give every cell its seat. `spaced` is false once e-mail or a web page has squeezed the columns."""
    cells = [cell for game in games for cell in game.cells]
    seconds = [cell.offset for cell in cells if cell.place == 1 and cell.kind not in _ENDINGS]
    lone = [cell.offset for cell in cells if not cell.shared]
    right = median_low(seconds) if seconds else max([_USUAL_RIGHT, *lone])
    middle = max(_NEAREST_RIGHT, right // 2)
    for game in games:
        game.cells = list(_seated(game.cells, middle, spaced))


def _seated(cells: list[Cell], middle: int, spaced: bool) -> Iterator[Cell]:
    last: Cell | None = None  # the last turn or cube action
    shift = 0  # 1 in a row whose first cell is already in the right-hand column
    for index, cell in enumerate(cells):
        column = int(cell.offset >= middle) if spaced else None
        if cell.place == 0:
            shift = column or 0
        seat = column if cell.seat is None else cell.seat
        if cell.shared:
            seat = cell.place + shift if cell.place + shift < 2 else None
        if cell.kind in _ENDINGS or cell.kind is Kind.SET_UP:
            yield replace(cell, seat=seat)
            continue
        if last is None:
            following = cells[index + 1] if index + 1 < len(cells) else None
            seat = seat if cell.shared else _opener(following, column)
        elif seat is None or (cell.kind in _ANSWERS and last.kind in _OFFERS):
            seat = 0 if last.seat else 1
        last = replace(cell, seat=seat)
        yield last


def _opener(following: Cell | None, column: int | None) -> int:
    """A game's first cell, alone in its row, is the right-hand player's if the next row is full."""
    if following is not None and following.kind not in _ENDINGS and (following.shared or column is None):
        return 1
    return column or 0
