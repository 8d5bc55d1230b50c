"""Whether a position from outside could stand on a board of its game."""

from engine.rules.errors import Impossible
from engine.rules.position import POINTS, Position, Side, seen_by
from engine.rules.variant import Contact, Variant
from engine.rules.words import gettext as _
from engine.rules.words import gettext_noop

_NAMES = (gettext_noop("The first side"), gettext_noop("The second side"))


def check_position(variant: Variant, position: Position) -> None:
    """Raise `Impossible`, naming the first thing that is wrong."""
    for name, side in zip(_NAMES, position, strict=True):
        _check_counts(variant, _(name), side)
    for seat, name in enumerate(_NAMES):
        _check_contact(variant, _(name), *seen_by(seat, position))
    if not (position[0].left or position[1].left):
        raise Impossible(_("Both sides cannot have borne off every checker."))


def _check_counts(variant: Variant, name: str, side: Side) -> None:
    if len(side.points) != len(POINTS):
        raise Impossible(
            _("%(name)s lists %(count)s points; a board has 24.") % {"name": name, "count": len(side.points)}
        )
    if min(*side.points, side.bar, side.off, side.waiting) < 0:
        raise Impossible(_("%(name)s has a negative number of checkers somewhere.") % {"name": name})
    if (total := side.left + side.off) != variant.checkers:
        raise Impossible(
            _("%(name)s has %(total)s checkers; %(game)s is played with %(checkers)s.")
            % {"name": name, "total": total, "game": _(variant.name), "checkers": variant.checkers}
        )
    if side.bar and variant.contact is not Contact.HIT:
        raise Impossible(
            _("%(name)s has a checker on the bar, but nothing is hit in %(game)s.")
            % {"name": name, "game": _(variant.name)}
        )
    if side.waiting and not variant.start.waiting:
        raise Impossible(
            _("%(name)s has waiting checkers, but in %(game)s all start on the board.")
            % {"name": name, "game": _(variant.name)}
        )
    if side.waiting and side.off:
        raise Impossible(_("%(name)s has borne off while checkers still wait to enter.") % {"name": name})
    if side.pinned and variant.contact is not Contact.PIN:
        raise Impossible(
            _("%(name)s has a pinned checker, but nothing is pinned in %(game)s.")
            % {"name": name, "game": _(variant.name)}
        )
    if len(set(side.pinned)) != len(side.pinned) or not set(side.pinned) <= set(POINTS):
        raise Impossible(
            _("%(name)s must list each pinned point once, as a number from 1 to 24.") % {"name": name}
        )


def _check_contact(variant: Variant, name: str, own: Side, other: Side) -> None:
    for point in POINTS:
        theirs = variant.facing(point)
        if point not in own.pinned:
            if own.on(point) and other.on(theirs) and theirs not in other.pinned:
                raise Impossible(
                    _("%(name)s shares its %(point)s-point with the other side.")
                    % {"name": name, "point": point}
                )
        elif own.on(point) != 1:
            raise Impossible(
                _("%(name)s is pinned on its %(point)s-point, which needs exactly one checker there.")
                % {"name": name, "point": point}
            )
        elif not other.on(theirs) or theirs in other.pinned:
            raise Impossible(
                _("%(name)s is pinned on its %(point)s-point, but no checker is on top of it.")
                % {"name": name, "point": point}
            )
