"""From what a player says ("24 to 13") to the one legal play that it means."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.rules import reasons
from engine.rules.errors import Ambiguous, Illegal
from engine.rules.mover import Layout, Mover, counts
from engine.rules.plays import legal_paths
from engine.rules.position import Play, Position, Roll, Step, dice_to_play
from engine.rules.step_graph import without
from engine.rules.variant import Variant
from engine.rules.words import gettext as _


class Span(NamedTuple):
    """One checker's journey, over one die or several. `hit` is the player's mark, which may be left out."""

    source: int
    target: int
    hit: bool = False


class _Attempt(NamedTuple):
    layout: Layout
    steps: tuple[Step, ...]
    dice: tuple[int, ...]
    spans: tuple[tuple[int, int], ...]


def plays_matching(variant: Variant, position: Position, roll: Roll, spans: Sequence[Span]) -> list[Play]:
    """Every distinct legal play that the spans can mean, fewest hits first. Raises `Illegal` if none."""
    mover = Mover(variant, position)
    dice = dice_to_play(roll)
    if len(spans) > len(dice):
        raise Illegal(
            _("A roll of %(die)s-%(other)s makes at most %(count)s moves.")
            % {"die": roll[0], "other": roll[1], "count": len(dice)}
        )
    journeys = tuple(sorted(((span.source, span.target) for span in spans), reverse=True))
    attempts = list(_attempts(mover, _Attempt(mover.start, (), dice, journeys), set()))
    made = [attempt for attempt in attempts if not attempt.spans]
    if not made:
        stuck = min(attempts, key=lambda attempt: (len(attempt.spans), len(attempt.steps)))
        raise Illegal(reasons.unplayable(mover, stuck.layout, stuck.dice, stuck.spans, roll))
    found = _whole_plays(mover, roll, made)
    plays = [Play(steps, mover.position(layout)) for layout, steps in found.items()]
    return sorted(plays, key=lambda play: play.position[1].bar)


def resolve(variant: Variant, position: Position, roll: Roll, spans: Sequence[Span]) -> Play:
    """The one play that the spans mean, in whatever order they are given. The first side moves."""
    play, *others = plays_matching(variant, position, roll, spans)
    if others:
        raise Ambiguous(reasons.ambiguous([play, *others]))
    for span in spans:
        if span.hit and not (span.target and position[1].on(variant.facing(span.target))):
            raise Illegal(
                _("There is nothing to hit there: take the * off %(move)s.")
                % {"move": reasons.journey(*span[:2])}
            )
    return play


def _attempts(mover: Mover, so_far: _Attempt, seen: set[object]) -> Iterator[_Attempt]:
    """Every state reached by legal steps along the spans, finished or not."""
    state = (so_far.layout, so_far.dice, so_far.spans)
    if state in seen:
        return
    seen.add(state)
    yield so_far
    for die in dict.fromkeys(so_far.dice if so_far.spans else ()):
        for step, after in mover.steps(so_far.layout, die):
            for at, (source, target) in enumerate(so_far.spans):
                if source == step.source and target <= step.target:
                    rest = ((step.target, target),) if target < step.target else ()
                    spans = so_far.spans[:at] + rest + so_far.spans[at + 1 :]
                    onward = _Attempt(after, (*so_far.steps, step), without(so_far.dice, die), spans)
                    yield from _attempts(mover, onward, seen)


def _whole_plays(mover: Mover, roll: Roll, made: list[_Attempt]) -> dict[Layout, tuple[Step, ...]]:
    """Those attempts that are whole plays. One that uses every die is, unless its result is forbidden."""
    found = {attempt.layout: attempt.steps for attempt in made if not attempt.dice}
    if found and not mover.variant.result_rule:
        return found
    legal = legal_paths(mover, roll)
    if not legal:
        raise Illegal(_("You cannot move with this roll."))
    needed = next(iter(legal.values()))
    found = {
        each.layout: each.steps for each in made if each.layout in legal and len(each.steps) == len(needed)
    }
    if not found:
        # Bearing off the last checker needs no second die spelt out, but may not skip a hit that it forces.
        found = {
            each.layout: legal[each.layout] for each in made if _all_off(mover, each) and each.layout in legal
        }
    if not found:
        longest = max(made, key=lambda attempt: len(attempt.steps))
        raise Illegal(reasons.not_whole(mover, longest.layout, longest.steps, needed))
    return found


def _all_off(mover: Mover, attempt: _Attempt) -> bool:
    return counts(attempt.layout)[0] == mover.variant.checkers
