"""Write a match in the plainest .mat dialect: a move for each die, 25 for the bar and 0 for off."""

import re
from collections.abc import Iterable, Iterator, Mapping

from engine.notation.mat.boards import write_illegal_play, write_set_up
from engine.notation.mat.reader import LONGEST_NAME
from engine.notation.mat.sheets import Sheet, one_line, rule_tags, sheets_of
from engine.notation.mat.variations import fits_mat
from engine.rules import events as ev
from engine.rules.errors import Impossible
from engine.rules.match import MatchState
from engine.rules.position import Roll
from engine.rules.rules import Goal, Rules
from engine.rules.words import gettext as _

_COLUMN = 34
_MARGIN = 5  # the width of a row's number
_SHORTEST_ROW = 18
_LONGEST_TAG = 200
_UNRECORDED = "????"
_OWN_LINE = -1  # in place of a seat


def write_match(
    rules: Rules, events: Iterable[ev.Event], players: tuple[str, str], tags: Mapping[str, str] | None = None
) -> str:
    """The match so far. Seat 0 is the left-hand column; `tags` come first, such as Event and Round."""
    if not fits_mat(rules):
        raise Impossible(_("A .mat file can hold backgammon, Nackgammon or Hypergammon, and no other game."))
    sheets, ruling = sheets_of(rules, events)
    names = _names(players)
    length = rules.length if rules.goal is Goal.POINTS else 0
    tags = {**(tags or {}), "Player 1": names[0], "Player 2": names[1], **rule_tags(rules), **ruling}
    lines = [f'; [{name} "{_tag_text(value)}"]' for name, value in tags.items() if _tag_text(value)]
    lines += ["", f" {length} point match"]
    for sheet in sheets:
        lines += ["", *_game_lines(sheet, names, rules, length)]
    return "\n".join(lines) + "\n"


def _cells(event: ev.Event, before: MatchState, after: MatchState) -> Iterator[tuple[int, str]]:
    dice = before.game.dice
    match event:
        case ev.Moved(seat, steps) if dice:
            moves = (f"{step.source}/{step.target}{'*' * step.hit}" for step in steps)
            yield seat, f"{_roll(dice)} {' '.join(moves)}"
        case ev.Passed(seat) if dice:
            yield seat, _roll(dice)
        case ev.PositionSet(seat) if dice:
            yield seat, f"{_roll(dice)} {write_illegal_play(after, seat)}"
        case ev.PositionSet(_, position):
            yield _OWN_LINE, write_set_up(position)
        case ev.Doubled(seat):
            yield seat, f" Doubles => {before.game.cube.value * 2}"
        case ev.Took(seat):
            yield seat, " Takes"
        case ev.Dropped(seat):
            yield seat, " Drops"


def _roll(dice: Roll) -> str:
    return f"{max(dice)}{min(dice)}:"


def _game_lines(sheet: Sheet, names: tuple[str, str], rules: Rules, length: int) -> Iterator[str]:
    yield f" Game {sheet.start.number}"
    left = f" {names[0]} : {sheet.score[0]}"
    yield f"{left:<{_MARGIN + _COLUMN - 3}}   {names[1]} : {sheet.score[1]}"
    if sheet.start.position != rules.variant(1).position:
        yield write_set_up(sheet.start.position)
    cells = [cell for moment in sheet.moments for cell in _cells(*moment)]
    if sheet.idle:
        cells.append((sheet.idle[0], f"{_roll(sheet.idle[1])} {_UNRECORDED}"))
    rows = _rows(cells)
    if (result := sheet.result) and result.winner is not None:
        wins = f" Wins {result.points} point{'s' * (result.points != 1)}"
        wins += " and the match" * (0 < length <= result.score[result.winner])
        if result.how == "dropped" and result.winner == 1:
            rows = _rows([*cells, (1, wins)])
        else:
            rows.append(" " * (_MARGIN + _COLUMN * result.winner) + wins)
    # GNU Backgammon reads a very short row together with the right-hand cell of the row before.
    yield from (row.ljust(_SHORTEST_ROW) for row in rows)


def _rows(cells: list[tuple[int, str]]) -> list[str]:
    rows: list[str] = []
    number, last = 0, None
    for seat, text in cells:
        if seat == _OWN_LINE:
            rows.append(text)
        elif seat == 1 and last == 0:
            rows[-1] = f"{rows[-1]:<{_MARGIN + _COLUMN - 2}}  {text}"
        else:
            number += 1
            rows.append(f"{number:>{_MARGIN - 2}}) " + " " * _COLUMN * seat + text)
        last = seat
    return rows


def _tag_text(text: str) -> str:
    return one_line(text).replace('"', "'")[:_LONGEST_TAG].strip()


def _names(players: tuple[str, str]) -> tuple[str, str]:
    left, right = (_name(name) or f"Player {seat}" for seat, name in enumerate(players, 1))
    return left, f"{right} (2)" if left == right else right


def _name(text: str) -> str:
    """A colon ends a name, a comma before a number starts a rating, and ; or # starts a comment."""
    name = re.sub(r"(?::|,(?=[\s,:]*[-+]?\d))", " ", _tag_text(text))
    return " ".join(name.split()).lstrip(";#/[ ")[: LONGEST_NAME - 4].strip()
