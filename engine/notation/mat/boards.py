"""Whole positions inside a match file: Snowie's `Illegal play (…)` and eXtreme Gammon's `; Set Pos=`."""

import re

from engine.notation.ids.situation import board_of
from engine.notation.ids.xgid import read_board, write_board
from engine.rules.errors import Unreadable
from engine.rules.match import MatchState
from engine.rules.position import Position, Side, seen_by
from engine.rules.rules import Goal

# The list ends with 26 counts (a bar, the positive side's points 1 to 24, its bar) and the next dice.
_SNOWIE = re.compile(r";((?: ?-?[0-9]{1,2};){26}) ?[0-6]; ?[0-6];? ?\)")


def read_illegal_play(text: str, before: Position) -> Position | None:
    """The position that a marked illegal play left, or None if the cell holds none. Mover first.

    Programs differ on which side is positive, so it is the reading that moves fewer checkers.
    """
    found = _SNOWIE.search(text)
    if not found:
        return None
    counts = [int(count) for count in found[1].split(";")[:-1]]
    positive = [*(max(count, 0) for count in counts[1:25]), abs(counts[25])]
    negative = [*(max(-count, 0) for count in counts[24:0:-1]), abs(counts[0])]
    try:
        board = board_of(negative, positive, before[0].left + before[0].off)
    except Unreadable:
        return None
    return min(board, seen_by(1, board), key=lambda after: sum(map(_distance, before, after)))


def _distance(before: Side, after: Side) -> int:
    return sum(abs(old - new) for old, new in zip(before.points, after.points, strict=True))


def write_illegal_play(state: MatchState, seat: int) -> str:
    """`state` is the match after `seat`'s play. The other side, on roll next, is the positive one."""
    game, rules = state.game, state.rules
    mover, other = seen_by(seat, game.position)
    owner = 0 if game.cube.owner is None else -1 if game.cube.owner == seat else 1
    fields = (
        *(rules.length if rules.goal is Goal.POINTS else 0, int(rules.jacoby), 1, 0, seat),
        *(f"Player {2 - seat}", f"Player {seat + 1}"),
        *(int(game.crawford), state.score[1 - seat], state.score[seat], game.cube.value, owner),
        -mover.bar,
        *(theirs - own for theirs, own in zip(other.points, reversed(mover.points), strict=True)),
        *(other.bar, 0, 0),
    )
    return "Illegal play (" + "".join(f"{field};" for field in fields) + ")"


def read_set_up(text: str, checkers: int) -> Position:
    """The position by seat. The capitals are the left-hand player's."""
    return seen_by(1, read_board(text.partition("/")[0], checkers))


def write_set_up(position: Position) -> str:
    return f"; Set Pos={write_board(seen_by(1, position))}/0"
