"""GNU Backgammon's Position ID and Match ID: little-endian bit strings in unpadded base 64."""

import base64
import re

from engine.notation.ids.situation import MOST_CHECKERS, POINTS, Setting, board_of
from engine.rules.errors import Unreadable
from engine.rules.position import Position
from engine.rules.words import gettext as _

POSITION_ID = re.compile(r"[A-Za-z0-9+/]{14}")
MATCH_ID = re.compile(r"[A-Za-z0-9+/]{12}")

_PLACES = POINTS + 1  # the bar comes last
_CENTRED = 3
_LAST_STAGE = 4
# The Match ID's fields and their widths, lowest bit first. The manual omits the last; the program writes it.
_FIELDS = {
    "cube": 4,
    "owner": 2,
    "turn": 1,
    "crawford": 1,
    "stage": 3,
    "deciding": 1,
    "doubled": 1,
    "resigned": 2,
    "die0": 3,
    "die1": 3,
    "length": 15,
    "score0": 15,
    "score1": 15,
    "no_jacoby": 1,
}


def write_position_id(position: Position) -> str:
    """The ID of a position whose first side is on roll: a 1 for each checker and a 0 after each place."""
    on_roll, other = position
    bits = "".join("1" * count + "0" for side in (other, on_roll) for count in (*side.points, side.bar))
    return _encode(int(bits[::-1], 2), 10)


def read_position_id(text: str, checkers: int = MOST_CHECKERS) -> Position:
    """The position, with the side on roll first."""
    if not POSITION_ID.fullmatch(text):
        raise Unreadable(_("A Position ID is 14 letters, digits, + or /, such as 4HPwATDgc/ABMA."))
    counts = [len(run) for run in f"{_decode(text):080b}"[::-1].split("0")]
    if len(counts) <= 2 * _PLACES or any(counts[2 * _PLACES :]):
        raise Unreadable(
            _("That Position ID holds more checkers than a board has. Check it for a typing slip.")
        )
    return board_of(counts[_PLACES : 2 * _PLACES], counts[:_PLACES], checkers)


def write_match_id(setting: Setting) -> str:
    dice = sorted(setting.dice or (0, 0), reverse=True)
    values = {
        "cube": setting.cube.bit_length() - 1,
        "owner": _CENTRED if setting.owner is None else setting.owner,
        "turn": setting.turn,
        "crawford": setting.crawford,
        "stage": setting.stage,
        "deciding": setting.deciding,
        "doubled": setting.doubled,
        "resigned": setting.resigned,
        "die0": dice[0],
        "die1": dice[1],
        "length": setting.length,
        "score0": setting.score[0],
        "score1": setting.score[1],
        "no_jacoby": not setting.jacoby,
    }
    number = 0
    for name, width in reversed(_FIELDS.items()):
        number = number << width | min(values[name], (1 << width) - 1)
    return _encode(number, 9)


def read_match_id(text: str) -> Setting:
    if not MATCH_ID.fullmatch(text):
        raise Unreadable(_("A Match ID is 12 letters, digits, + or /, such as QYkqASAAIAAA."))
    number, field = _decode(text), {}
    for name, width in _FIELDS.items():
        number, field[name] = divmod(number, 1 << width)
    dice = field["die0"], field["die1"]
    if dice != (0, 0) and not all(1 <= die <= 6 for die in dice):
        raise Unreadable(
            _("That Match ID has the dice %(die)s and %(other)s. Check it for a typing slip.")
            % {"die": dice[0], "other": dice[1]}
        )
    if number or field["owner"] == 2 or field["stage"] > _LAST_STAGE:
        raise Unreadable(_("That is not a valid Match ID. Check it for a typing slip."))
    return Setting(
        turn=field["turn"],
        dice=dice if dice[0] else None,
        cube=1 << field["cube"],
        owner=None if field["owner"] == _CENTRED else field["owner"],
        doubled=bool(field["doubled"]),
        resigned=field["resigned"],
        deciding=field["deciding"],
        stage=field["stage"],
        score=(field["score0"], field["score1"]),
        length=field["length"],
        crawford=bool(field["crawford"]),
        jacoby=not field["no_jacoby"],
    )


def _encode(number: int, size: int) -> str:
    return base64.b64encode(number.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")
