"""Whole legal plays: as many dice as can be played, and the higher when only one can."""

from engine.rules.mover import Mover, Paths
from engine.rules.position import Play, Position, Roll
from engine.rules.variant import Variant


def legal_plays(variant: Variant, position: Position, dice: Roll) -> list[Play]:
    """One play for each distinct result. The first side moves; the list is empty when it cannot."""
    mover = Mover(variant, position)
    return mover.plays(legal_paths(mover, dice))


def legal_paths(mover: Mover, dice: Roll) -> Paths:
    """Each layout that a legal play can leave, with one way to reach it."""
    paths = _double(mover, dice[0]) if dice[0] == dice[1] else _two_dice(mover, max(dice), min(dice))
    if rule := mover.variant.result_rule:
        results = zip(paths, mover.plays(paths), strict=True)
        return {layout: play.steps for layout, play in results if not rule(play.position)} or paths
    return paths


def _two_dice(mover: Mover, high: int, low: int) -> Paths:
    start: Paths = {mover.start: ()}
    high_first, low_first = mover.extend(start, high, {}), mover.extend(start, low, {})
    # Where the high die could have gone first, the order matters only to a variant's own rule.
    tried = () if mover.variant.step_rule else {steps[0].source for steps in high_first.values()}
    both = mover.extend(low_first, high, mover.extend(high_first, low, {}), skip=tried)
    return both or high_first or low_first


def _double(mover: Mover, die: int) -> Paths:
    """Unless a variant restricts single steps, any play of a double can be made from back to front.

    Trying only that order saves reaching each result up to 24 times.
    """
    paths: Paths = {}
    for _ in range(4):
        longer = mover.extend(paths or {mover.start: ()}, die, {}, mover.variant.step_rule is None)
        if not longer:
            break
        paths = longer
    return paths
