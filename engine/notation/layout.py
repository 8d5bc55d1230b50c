"""A position spelt out, for any game: `24:2 13:5 8:3 6:5`, with `/` between the sides if they differ.

Besides points, a side may name `bar:1`, `off:3`, `waiting:15` and `pinned:7` (a point, once for each pin).
"""

import re

from engine.rules.errors import Unreadable
from engine.rules.position import POINTS, Position, Side
from engine.rules.words import gettext as _

MAX_LAYOUT_LENGTH = 400

_PLACES = ("bar", "off", "waiting")
_ITEM = re.compile(r"([a-z]+|\d{1,2}):(\d{1,2})", re.ASCII)


def read_layout(text: str) -> Position:
    if len(text) > MAX_LAYOUT_LENGTH:
        raise Unreadable(_("A position has at most %(most)s characters.") % {"most": MAX_LAYOUT_LENGTH})
    sides = [_read_side(part) for part in text.split("/")]
    if len(sides) > 2:
        raise Unreadable(_("A position has two sides, with one / between them."))
    return sides[0], sides[-1]


def write_layout(position: Position) -> str:
    return " / ".join(_write_side(side) for side in dict.fromkeys(position))


def _read_side(text: str) -> Side:
    points: dict[int, int] = {}
    places: dict[str, int] = {}
    pinned: list[int] = []
    for item in re.sub(r" ?: ?", ":", " ".join(text.lower().replace(",", " ").split())).split():
        if not (found := _ITEM.fullmatch(item)):
            raise Unreadable(
                _("%(item)s is not a point and a number of checkers, such as 13:5.") % {"item": repr(item)}
            )
        place, number = found[1], int(found[2])
        if place in places or (place.isdigit() and int(place) in points):
            raise Unreadable(_("%(place)s is listed twice for one side.") % {"place": place})
        if place == "pinned":
            pinned.append(number)
        elif place in _PLACES:
            places[place] = number
        elif place.isdigit() and int(place) in POINTS:
            points[int(place)] = number
        else:
            raise Unreadable(
                _("%(place)s is not a place. Use 1 to 24, bar, off, waiting or pinned.")
                % {"place": repr(place)}
            )
    return Side.of(points, pinned=tuple(sorted(pinned)), **places)


def _write_side(side: Side) -> str:
    items: list[tuple[object, int]] = [(point, side.on(point)) for point in reversed(POINTS)]
    items += [(place, getattr(side, place)) for place in _PLACES]
    items += [("pinned", point) for point in side.pinned]
    return " ".join(f"{place}:{number}" for place, number in items if number)
