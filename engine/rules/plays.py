"""Whole legal plays: as many dice as can be played, and the higher when only one can."""

from engine.rules.mover import Layout, Mover
from engine.rules.position import BAR, Play, Position, Roll, Step, dice_to_play
from engine.rules.variant import Variant

Paths = dict[Layout, tuple[Step, ...]]


def legal_plays(variant: Variant, position: Position, dice: Roll) -> list[Play]:
    """One play for each distinct result. The first side moves; the list is empty when it cannot."""
    mover = Mover(variant, position)
    new, result = tuple.__new__, mover.position
    return [new(Play, (steps, result(layout))) for layout, steps in legal_paths(mover, dice).items()]


def legal_paths(mover: Mover, dice: Roll) -> Paths:
    """Each layout that a legal play can leave, with one way to reach it."""
    paths = longest_paths(mover, dice)
    if rule := mover.variant.result_rule:
        return {layout: steps for layout, steps in paths.items() if not rule(mover.position(layout))} or paths
    return paths


def longest_paths(mover: Mover, dice: Roll) -> Paths:
    """The plays that use the dice as fully as the rules demand, before any rule about their result."""
    high, *_, low = dice_to_play(dice)
    start: Paths = {mover.start: ()}
    if high != low:
        high_first, low_first = _extend(mover, start, high), _extend(mover, start, low)
        both = _extend(mover, low_first, high, _extend(mover, high_first, low))
        return both or high_first or low_first
    paths: Paths = {}
    for _die in range(4):
        longer = _extend(mover, paths or start, high, back_to_front=mover.variant.step_rule is None)
        if not longer:
            break
        paths = longer
    return paths


def _extend(
    mover: Mover, paths: Paths, die: int, found: Paths | None = None, back_to_front: bool = False
) -> Paths:
    """Add one step of `die` to every path.

    Unless a variant restricts single steps, any play of a double can be made from the back checker
    to the front one, and trying only that order saves visiting each result up to 24 times.
    """
    found = {} if found is None else found
    for layout, steps in paths.items():
        for step, after in mover.steps(layout, die, steps[-1].source if back_to_front and steps else BAR):
            if after not in found:
                found[after] = (*steps, step)
    return found
