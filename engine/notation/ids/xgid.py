"""eXtreme Gammon's XGID: `board:cube:owner:turn:dice:score1:score2:flags:length:maxcube`.

Capitals, `1` and the first score belong to the bottom player, who is seat 1. The board runs from the top
player's bar, over the bottom player's points 1 to 24, to the bottom player's bar.
"""

import re

from engine.notation.ids.situation import MOST_CHECKERS, POINTS, Setting, Situation, board_of
from engine.rules.errors import Unreadable
from engine.rules.position import Position
from engine.rules.words import gettext as _
from engine.rules.words import gettext_noop

_BOARD = re.compile(r"[-a-p][-a-pA-P]{24}[-A-P]")
_POWER = "[0-9]|1[0-5]"
_COUNT = "[0-9]{1,5}"
_FIELDS = {
    gettext_noop("cube"): _POWER,
    gettext_noop("cube owner"): "-1|0|1",
    gettext_noop("turn"): "-1|1",
    gettext_noop("dice"): "[1-6]{2}|00?|[DBR]",
    gettext_noop("first score"): _COUNT,
    gettext_noop("second score"): _COUNT,
    gettext_noop("Crawford or Jacoby flag"): "[0-3]",
    gettext_noop("match length"): _COUNT,
    gettext_noop("cube limit"): _POWER,
}
_SEATS = {"1": 1, "-1": 0}
_SIGNS = {1: "1", 0: "-1", None: "0"}


def write_xgid(situation: Situation) -> str:
    setting = situation.setting
    dice = "".join(map(str, sorted(setting.dice or (0, 0), reverse=True)))
    fields = (
        write_board(situation.position),
        setting.cube.bit_length() - 1,
        _SIGNS[setting.owner],
        _SIGNS[setting.turn],
        "D" if setting.doubled else dice,
        setting.score[1],
        setting.score[0],
        int(setting.crawford) if setting.length else setting.jacoby + 2 * setting.beavers,
        setting.length,
        setting.cube_limit.bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))


def read_xgid(text: str, checkers: int = MOST_CHECKERS) -> Situation:
    board, *fields = text.removeprefix("XGID=").split(":")
    if len(fields) == len(_FIELDS) - 1:  # early versions wrote no cube limit
        fields.append("10")
    if len(fields) != len(_FIELDS):
        raise Unreadable(
            _("An XGID has 10 parts between colons, and this has %(count)s.") % {"count": len(fields) + 1}
        )
    for (name, pattern), value in zip(_FIELDS.items(), fields, strict=True):
        if not re.fullmatch(pattern, value):
            raise Unreadable(
                _("That XGID's %(part)s cannot be %(value)s.") % {"part": _(name), "value": repr(value[:12])}
            )
    return Situation(read_board(board, checkers), _read_setting(fields))


def _read_setting(fields: list[str]) -> Setting:
    cube, owner, turn, dice, bottom, top, flags, length, limit = fields
    if dice in "BR":
        raise Unreadable(_("That XGID shows a beaver or a raccoon, which are not played here."))
    seat, doubled, session = _SEATS[turn], dice == "D", int(length) == 0
    return Setting(
        turn=seat,
        dice=(int(dice[0]), int(dice[1])) if dice[0] in "123456" else None,
        cube=1 << int(cube),
        owner=_SEATS.get(owner),
        doubled=doubled,
        deciding=1 - seat if doubled else seat,
        score=(int(top), int(bottom)),
        length=int(length),
        crawford=not session and bool(int(flags) & 1),
        jacoby=session and bool(int(flags) & 1),
        beavers=session and bool(int(flags) & 2),
        cube_limit=1 << int(limit),
    )


def write_board(position: Position) -> str:
    top, bottom = position
    points = (
        _letter(own, "A") if own else _letter(theirs, "a")
        for own, theirs in zip(bottom.points, reversed(top.points), strict=True)
    )
    return _letter(top.bar, "a") + "".join(points) + _letter(bottom.bar, "A")


def read_board(board: str, checkers: int = MOST_CHECKERS) -> Position:
    """The top player's side, then the bottom player's."""
    if not _BOARD.fullmatch(board):
        raise Unreadable(
            _(
                "An XGID's board is %(count)s letters and hyphens, from the top player's bar to "
                "the bottom player's. A word processor may have turned some hyphens into dashes."
            )
            % {"count": POINTS + 2}
        )
    top = [ord(letter) - ord("a") + 1 if letter.islower() else 0 for letter in reversed(board[:-1])]
    bottom = [ord(letter) - ord("A") + 1 if letter.isupper() else 0 for letter in board[1:]]
    return board_of(top, bottom, checkers)


def _letter(count: int, first: str) -> str:
    return chr(ord(first) + count - 1) if count else "-"
