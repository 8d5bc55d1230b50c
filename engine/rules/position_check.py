"""Whether a position from outside could stand on a board of its game."""

from engine.rules.errors import Impossible
from engine.rules.position import POINTS, Position, Side, seen_by
from engine.rules.variant import Contact, Variant

_NAMES = ("The first side", "The second side")


def check_position(variant: Variant, position: Position) -> None:
    """Raise `Impossible`, naming the first thing that is wrong."""
    for name, side in zip(_NAMES, position, strict=True):
        _check_counts(variant, name, side)
    for seat, name in enumerate(_NAMES):
        _check_contact(variant, name, *seen_by(seat, position))
    if not (position[0].left or position[1].left):
        raise Impossible("Both sides cannot have borne off every checker.")


def _check_counts(variant: Variant, name: str, side: Side) -> None:
    if len(side.points) != len(POINTS):
        raise Impossible(f"{name} lists {len(side.points)} points; a board has 24.")
    if min(*side.points, side.bar, side.off, side.waiting) < 0:
        raise Impossible(f"{name} has a negative number of checkers somewhere.")
    if (total := side.left + side.off) != variant.checkers:
        raise Impossible(f"{name} has {total} checkers; {variant.name} is played with {variant.checkers}.")
    if side.bar and variant.contact is not Contact.HIT:
        raise Impossible(f"{name} has a checker on the bar, but nothing is hit in {variant.name}.")
    if side.waiting and not variant.start.waiting:
        raise Impossible(f"{name} has waiting checkers, but in {variant.name} all start on the board.")
    if side.waiting and side.off:
        raise Impossible(f"{name} has borne off while checkers still wait to enter.")
    if side.pinned and variant.contact is not Contact.PIN:
        raise Impossible(f"{name} has a pinned checker, but nothing is pinned in {variant.name}.")
    if len(set(side.pinned)) != len(side.pinned) or not set(side.pinned) <= set(POINTS):
        raise Impossible(f"{name} must list each pinned point once, as a number from 1 to 24.")


def _check_contact(variant: Variant, name: str, own: Side, other: Side) -> None:
    for point in POINTS:
        theirs = variant.facing(point)
        if point not in own.pinned:
            if own.on(point) and other.on(theirs) and theirs not in other.pinned:
                raise Impossible(f"{name} shares its {point}-point with the other side.")
        elif own.on(point) != 1:
            raise Impossible(f"{name} is pinned on its {point}-point, which needs exactly one checker there.")
        elif not other.on(theirs) or theirs in other.pinned:
            raise Impossible(f"{name} is pinned on its {point}-point, but no checker is on top of it.")
