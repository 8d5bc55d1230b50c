"""Fevga: both sides run the same way from opposite corners, and one checker closes a point."""

from collections.abc import Sequence

from engine.rules.position import POINTS, Position, Side
from engine.rules.variant import Contact, Variant
from engine.rules.words import gettext_noop

CHECKERS = 15
START = 24
FIRST_QUARTER = range(19, 25)
OPPOSITE = tuple((point + 11) % 24 + 1 for point in POINTS)


def step_rule(checkers: Sequence[int], source: int, target: int) -> str | None:
    if source == START and checkers[START] < CHECKERS and not any(checkers[:12]):
        return gettext_noop(
            "Your first checker must pass your opponent's starting point before a second one leaves."
        )
    if target >= 19 and all(checkers[p] + (p == target) - (p == source) for p in FIRST_QUARTER):
        return gettext_noop("You may not hold all six points of your starting quarter.")
    return None


def wall_rule(position: Position) -> str | None:
    mover, other = position
    if CHECKERS in other.points:
        stack = other.points.index(CHECKERS)
        if stack >= 6 and all(mover.on(point) for point in OPPOSITE[stack - 6 : stack]):
            return gettext_noop(
                "You may not close the six points in front of all fifteen of your opponent's checkers."
            )
    return None


VARIANT = Variant(
    "fevga",
    "Fevga",
    Side.of({START: CHECKERS}),
    contact=Contact.BLOCK,
    opposite=OPPOSITE,
    cube=False,
    best_win=2,
    rolls_afresh=True,
    winner_starts=True,
    step_rule=step_rule,
    result_rule=wall_rule,
)
