"""A still picture of a position, as inline SVG. The first side is light and sits at the bottom."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.rules.position import BAR, OFF, POINTS, Position, Side, Step
from engine.rules.variant import Variant
from tournaments.core.names import name_in_words

Spot = tuple[float, float]

POINT = 30  # the width of a point, and of the bar and a tray
CHECKER = 26
STACK = 5  # checkers drawn on a point; the last one carries the count of a taller stack
EDGE = 8
TOP, BOTTOM = 21, 317
MIDDLE = (TOP + BOTTOM) // 2
BAR_X = EDGE + 6 * POINT + POINT // 2
TRAY_X = 2 * EDGE + 13 * POINT
WIDTH, HEIGHT = TRAY_X + POINT + EDGE, BOTTOM + TOP
LEFT_TRAY_X = -POINT  # the far side's, in a game where its home is on the left
IDLE_CUBE = 64  # the face that a cube shows before anyone has doubled
SHADES = ("light", "dark")

# The pips of each face on one diagonal or row; each is mirrored through the centre.
_PIPS = {2: [(1, -1)], 4: [(1, -1), (1, 1)], 6: [(1, -1), (1, 1), (1, 0)], 0: []}


@dataclass(frozen=True)
class Diagram:
    variant: Variant
    position: Position
    dice: Sequence[int] = ()
    #: The first side's steps, drawn as arrows.
    steps: Sequence[Step] = ()
    #: The cube's value and its owner: 0, 1, or None in the middle.
    cube: tuple[int, int | None] | None = None
    #: What the description calls the two sides, if not Light and Dark.
    sides: Sequence[str] = ()

    def svg(self) -> str:
        left = min(0, self._tray(1) - EDGE)
        trays = [self._tray(0), self._tray(1)]
        parts = [*_board(left, trays), *self._checkers(0), *self._checkers(1), *self._cube(), *self._dice()]
        return (
            f'<svg class="diagram" viewBox="{left} 0 {WIDTH - left} {HEIGHT}" role="img" '
            f'aria-label="{escape(self.description())}">{"".join([*parts, *self._arrows()])}</svg>'
        )

    def description(self) -> str:
        """The same facts in words, with every point by the number that the picture prints."""
        names = self.sides or (pgettext("checkers", "Light"), pgettext("checkers", "Dark"))
        sides = [f"{names[seat]}: {', '.join(self._places(seat))}." for seat in (0, 1)]
        roll = [_("The roll is %(dice)s.") % {"dice": "-".join(map(str, self.dice))}] if self.dice else []
        cube = [_("The cube is on %(value)d.") % {"value": self.cube[0]}] if self.cube else []
        return " ".join(
            [_("%(game)s position.") % {"game": name_in_words(self.variant.name)}, *sides, *roll, *cube]
        )

    def _tray(self, seat: int) -> int:
        """A side's tray is beside its home."""
        return LEFT_TRAY_X if _on_point(self._printed(seat, 1), 0)[0] < BAR_X else TRAY_X

    def _printed(self, seat: int, point: int) -> int:
        return self.variant.facing(point) if seat else point

    def _places(self, seat: int) -> Iterator[str]:
        side = self.position[seat]
        for point in reversed(POINTS):
            if side.on(point):
                words = (
                    _("%(count)d pinned on %(point)d")
                    if point in side.pinned
                    else _("%(count)d on %(point)d")
                )
                yield words % {"count": side.on(point), "point": self._printed(seat, point)}
        for count, words in (
            (side.bar, _("%(count)d on the bar")),
            (side.waiting, _("%(count)d waiting")),
            (side.off, _("%(count)d borne off")),
        ):
            if count:
                yield words % {"count": count}

    def _checkers(self, seat: int) -> Iterator[str]:
        side, other = self.position[seat], self.position[1 - seat]
        for point in POINTS:
            below = int(self.variant.facing(point) in other.pinned)
            levels = range(below, min(STACK, below + side.on(point)))
            spots = [_on_point(self._printed(seat, point), level) for level in levels]
            yield from _stack(seat, spots, side.on(point))
            if point in side.pinned:
                yield '<circle class="pinned" cx="{}" cy="{}" r="7"/>'.format(*spots[0])
        yield from _stack(seat, [_on_bar(seat)][: side.bar], side.bar)
        waiting = [_waiting(seat, level) for level in range(min(STACK, side.waiting))]
        yield from _stack(seat, waiting, side.waiting)
        yield from _borne_off(seat, side, self._tray(seat))

    def _dice(self) -> Iterator[str]:
        for index, face in enumerate(self.dice):
            x = BAR_X + 3.5 * POINT + (index - (len(self.dice) - 1) / 2) * 32
            yield f'<rect class="light" x="{x - 13}" y="{MIDDLE - 13}" width="26" height="26" rx="5"/>'
            pips = [(sign * dx, sign * dy) for dx, dy in _PIPS[face // 2 * 2] for sign in (1, -1)]
            for dx, dy in pips + [(0, 0)] * (face % 2):
                yield f'<circle class="on-light" cx="{x + 7 * dx}" cy="{MIDDLE + 7 * dy}" r="2.4"/>'

    def _cube(self) -> Iterator[str]:
        if self.cube:
            value, owner = self.cube
            y = {0: BOTTOM - 13, 1: TOP + 13, None: MIDDLE}[owner]
            yield f'<rect class="light" x="{BAR_X - 13}" y="{y - 13}" width="26" height="26" rx="4"/>'
            yield _text("on-light", (BAR_X, y), IDLE_CUBE if value == 1 else value)

    def _arrows(self) -> Iterator[str]:
        own, other = self.position
        heights = Counter({p: own.on(p) + (self.variant.facing(p) in other.pinned) for p in POINTS})
        on_bar = own.bar
        for step in self.steps:
            if step.source == BAR:
                start = _on_bar(0) if on_bar > 0 else _waiting(0, min(STACK, own.waiting) - 1)
                on_bar -= 1
            else:
                heights[step.source] -= 1
                start = _on_point(step.source, heights[step.source])
            if step.target == OFF:
                yield _arrow(start, (TRAY_X + POINT / 2, BOTTOM - 8 * own.off - CHECKER))
            else:
                yield _arrow(start, _on_point(step.target, heights[step.target]))
                heights[step.target] += 1


def _board(left: int, trays: Sequence[int]) -> Iterator[str]:
    yield f'<rect class="frame" x="{left}" width="{WIDTH - left}" height="{HEIGHT}" rx="8"/>'
    for x in (EDGE, BAR_X + POINT // 2):
        yield f'<rect class="felt" x="{x}" y="{TOP}" width="{6 * POINT}" height="{BOTTOM - TOP}"/>'
    height = MIDDLE - TOP - EDGE // 2
    for x, y in zip(trays, (BOTTOM - height, TOP), strict=True):
        yield f'<rect class="tray" x="{x}" y="{y}" width="{POINT}" height="{height}" rx="3"/>'
    outlines = {"odd": "", "even": ""}
    for point in POINTS:
        x = int(_on_point(point, 0)[0])
        base, inward = (BOTTOM, -1) if point <= 12 else (TOP, 1)
        outlines["odd" if point % 2 else "even"] += f"M{x - 14} {base}l14 {inward * 122}L{x + 14} {base}z"
        yield _text("number", (x, base - inward * 10), point)
    for shade, outline in outlines.items():
        yield f'<path class="{shade}" d="{outline}"/>'


def _on_point(point: int, level: int) -> Spot:
    column = 12 - point if point <= 12 else point - 13
    depth = CHECKER // 2 + CHECKER * min(level, STACK - 1)
    x = EDGE + POINT // 2 + POINT * (column + (column >= 6))
    return x, BOTTOM - depth if point <= 12 else TOP + depth


def _on_bar(seat: int) -> Spot:
    """Each side's hit checkers sit towards the quarter that they enter."""
    return BAR_X, MIDDLE + (50 if seat else -50)


def _waiting(seat: int, level: int) -> Spot:
    return TRAY_X + POINT // 2, _on_point(24 if seat else 1, level)[1]


def _stack(seat: int, spots: Sequence[Spot], count: int) -> Iterator[str]:
    for x, y in spots:
        yield f'<circle class="{SHADES[seat]}" cx="{x}" cy="{y}" r="12.5"/>'
    if count > len(spots):
        yield _text(f"on-{SHADES[seat]}", spots[-1], count)


def _borne_off(seat: int, side: Side, tray: int) -> Iterator[str]:
    for index in range(side.off):
        y = TOP + 2 + 8 * index if seat else BOTTOM - 8 * (index + 1)
        yield f'<rect class="{SHADES[seat]}" x="{tray + 3}" y="{y}" width="24" height="6" rx="2"/>'


def _text(kind: str, spot: Spot, number: int) -> str:
    return f'<text class="{kind}" x="{spot[0]}" y="{spot[1]}" dy=".35em">{number:d}</text>'


def _arrow(start: Spot, end: Spot) -> str:
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    shaft = round(math.dist(start, end)) - 11
    return (
        f'<path class="arrow" transform="translate({start[0]} {start[1]}) rotate({angle:.1f})" '
        f'd="M0 -2H{shaft}v-5l12 7l-12 7v-5H0z"/>'
    )
