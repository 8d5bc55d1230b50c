"""Why a play is refused, in a player's words. `Mover` decides what is legal; this only explains."""

from collections.abc import Sequence
from itertools import accumulate, permutations

from engine.rules.mover import WAITING, Layout, Mover, counts
from engine.rules.position import BAR, OFF, Play, Roll, Step
from engine.rules.words import gettext as _


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point) or str(point)


def journey(source: int, target: int) -> str:
    return f"{point_name(source)}/{point_name(target)}"


def unplayable(
    mover: Mover, layout: Layout, dice: tuple[int, ...], spans: Sequence[tuple[int, int]], roll: Roll
) -> str:
    """Why the highest of the remaining spans cannot be played from `layout` with the remaining dice."""
    checkers = counts(layout)
    source, target = max(spans)
    if checkers[BAR] and source != BAR:
        return _("You must enter from the bar first.")
    if source == BAR and not (checkers[BAR] or checkers[WAITING]):
        return _("You have no checker to enter.")
    if source != BAR and not checkers[source]:
        if counts(mover.start)[source]:
            return _("You have no more checkers on your %(source)s-point.") % {"source": source}
        return _("You have no checker on your %(source)s-point.") % {"source": source}
    if source in mover.pinned:
        return _("That checker is pinned.")
    if target == OFF and (reason := _cannot_bear_off(mover, checkers, dice, source)):
        return reason
    routes = _routes(source, target, dice)
    if not routes:
        return _misfit(journey(source, target), dice, roll)
    return _obstacle(mover, checkers, source, routes) or _("You must enter from the bar first.")


def not_whole(mover: Mover, layout: Layout, made: tuple[Step, ...], needed: tuple[Step, ...]) -> str:
    """Why legal steps fall short of a legal play, of which `needed` is one."""
    if len(made) < len(needed):
        if len(needed) == 1:
            return _("You must play the %(die)s.") % {"die": needed[0].die}
        if needed[0].die != needed[1].die:
            return _("Both dice can be played.")
        so_many = (
            _("You must play two of your %(die)ss."),
            _("You must play three of your %(die)ss."),
            _("You must play all four of your %(die)ss."),
        )
        return so_many[len(needed) - 2] % {"die": needed[0].die}
    rule = mover.variant.result_rule
    if rule and made[0].die in {step.die for step in needed} and (reason := rule(mover.position(layout))):
        return _(reason)
    return _("You must play the %(die)s.") % {"die": needed[0].die}


def ambiguous(plays: Sequence[Play]) -> str:
    def spelt(play: Play) -> str:
        return " ".join(journey(step.source, step.target) + "*" * step.hit for step in play.steps)

    choices = _(" or ").join(map(spelt, plays))
    return _("That play could hit on its way. Which do you mean: %(choices)s?") % {"choices": choices}


def _cannot_bear_off(mover: Mover, checkers: bytes, dice: tuple[int, ...], source: int) -> str | None:
    if mover.pinned:
        return _("You cannot bear off while one of your checkers is pinned.")
    if sum(checkers[7 : WAITING + 1]) > (source > 6):
        return _("You must bring all your checkers home before you bear off.")
    if dice and source < min(dice) and any(checkers[source + 1 : 7]):
        return _(
            "A %(die)s cannot bear off from your %(source)s-point while you have a checker further back."
        ) % {"die": min(dice), "source": source}
    return None


def _routes(source: int, target: int, dice: tuple[int, ...]) -> list[list[int]]:
    """The landing points of each way in which the dice add up to the span."""
    orders = {order for count in range(1, len(dice) + 1) for order in permutations(dice, count)}
    landings = ([max(source - pips, OFF) for pips in accumulate(order)] for order in sorted(orders))
    return [route for route in landings if route[-1] == target and target not in route[:-1]]


def _obstacle(mover: Mover, checkers: bytes, source: int, routes: list[list[int]]) -> str | None:
    target = routes[0][-1]
    if target in mover.closed:
        return _("Your opponent holds your %(target)s-point.") % {"target": target}
    rule = mover.variant.step_rule
    for route in routes:
        if rule and route[0] not in mover.closed and (reason := rule(checkers, source, route[0])):
            return _(reason)
    blocks = sorted({point for route in routes for point in route if point in mover.closed}, reverse=True)
    if blocks:
        points = _(" and ").join(map(str, blocks))
        return _("%(move)s is blocked on the way, at %(points)s.") % {
            "move": journey(source, target),
            "points": points,
        }
    return (
        None
        if checkers[BAR]
        else (_("%(move)s cannot be played with these dice.") % {"move": journey(source, target)})
    )


def _misfit(move: str, dice: tuple[int, ...], roll: Roll) -> str:
    if len(dice) == 1:
        return _("%(move)s does not fit the %(die)s that is left.") % {"move": move, "die": dice[0]}
    if dice:
        return _("%(move)s does not fit a roll of %(die)s-%(other)s.") % {
            "move": move,
            "die": roll[0],
            "other": roll[1],
        }
    return _("%(move)s does not fit the roll: your other moves use up the dice.") % {"move": move}
