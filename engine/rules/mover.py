"""Single steps for the side on turn: the one place that knows where a checker may go.

Within a turn the other side only loses blots, so what is closed is worked out once. The rest is
packed into one integer, a `Layout`: a byte for each count (off, points 1 to 24, bar, waiting) and
above them a bit for each point where a blot was hit. A step is then an addition, and two orders of
steps that give the same position give the same integer.
"""

from collections.abc import Container
from functools import reduce
from operator import or_
from struct import Struct

from engine.rules.position import BAR, OFF, Play, Position, Side, Step
from engine.rules.variant import Contact, Variant

Layout = int
#: Layouts, each with one way to reach it.
Paths = dict[Layout, tuple[Step, ...]]

WAITING = 26
_HITS = 8 * 27
_BYTES = 31
_ONE = [1 << 8 * slot for slot in range(27)]
_HIT_BIT = [1 << _HITS + point for point in range(25)]
_NOT_HOME = _ONE[WAITING] * 256 - _ONE[7]
_HIT, _PIN, _BLOCK = Contact.HIT, Contact.PIN, Contact.BLOCK  # an enum's members are slow to look up


def _route(slot: int, die: int) -> tuple[int, int, int, tuple[Step], tuple[Step]]:
    """Where a step starts and lands, its change to a layout, and the step without and with a hit."""
    source = min(slot, BAR)
    step = Step(source, source - die, die)
    return slot, step.target, _ONE[step.target] - _ONE[slot], (step,), (step._replace(hit=True),)


_ROUTES = {die: [_route(slot, die) for slot in (BAR, WAITING, *range(24, die, -1))] for die in range(1, 7)}
_points = Struct("x24B6x").unpack  # of a layout's bytes
_new = tuple.__new__  # skips a named tuple's argument handling, which is a fifth of the time here


def counts(layout: Layout) -> bytes:
    """The mover's checkers, indexed by `OFF`, point, `BAR` and `WAITING`."""
    return layout.to_bytes(_BYTES, "little")


class Mover:
    """The first side of a position, about to move."""

    __slots__ = ("_blots", "_pinnable", "closed", "other", "pinned", "start", "variant")

    def __init__(self, variant: Variant, position: Position) -> None:
        own, other = position
        self.variant, self.other, self.pinned = variant, other, own.pinned
        self.start: Layout = int.from_bytes((own.off, *own.points, own.bar, own.waiting), "little")
        self.closed = closed = set(own.pinned)
        lone: set[int] = set()
        for point, checkers in zip(variant.opposite, other.points, strict=True):
            if checkers:
                (lone if checkers == 1 else closed).add(point)
        contact = variant.contact
        self._blots = lone if contact is _HIT else set()
        self._pinnable = lone - closed if contact is _PIN else None
        if contact is _BLOCK:
            closed |= lone

    def extend(
        self, paths: Paths, die: int, found: Paths, back_to_front: bool = False, skip: Container[int] = ()
    ) -> Paths:
        """Add to `found` each path with one more legal step of `die`, and return it.

        Two options save finding a result twice. `back_to_front` leaves out steps that start further
        back than a path's last one, and `skip` those that start on its points, bearing off aside.
        """
        closed, pinned, blots, rule = self.closed, self.pinned, self._blots, self.variant.step_rule
        occupied = reduce(or_, paths, 0).to_bytes(_BYTES, "little")
        routes = [
            r
            for r in _ROUTES[die]
            if occupied[r[0]] and r[0] not in skip and r[1] not in closed and r[0] not in pinned
        ]
        entries = routes[:1] if routes and routes[0][0] == BAR else []
        for layout, steps in paths.items():
            checkers = layout.to_bytes(_BYTES, "little")
            furthest = steps[-1][0] if back_to_front and steps and steps[-1][0] < BAR else WAITING
            for slot, target, change, step, hit in entries if checkers[BAR] else routes:
                if slot <= furthest and checkers[slot] and not (rule and rule(checkers, slot, target)):
                    if target in blots and not layout & _HIT_BIT[target]:
                        found.setdefault(layout + change + _HIT_BIT[target], steps + hit)
                    else:
                        found.setdefault(layout + change, steps + step)
            if not (layout & _NOT_HOME or pinned):
                source = min(die, len(checkers[1:7].rstrip(b"\0")))
                if 0 < source <= furthest and checkers[source] and not (rule and rule(checkers, source, OFF)):
                    found.setdefault(layout - _ONE[source] + 1, (*steps, Step(source, OFF, die)))
        return found

    def steps(self, layout: Layout, die: int) -> list[tuple[Step, Layout]]:
        """Each legal step of `die`, with the layout after it."""
        return [(steps[0], after) for after, steps in self.extend({layout: ()}, die, {}).items()]

    def can_step(self, dice: tuple[int, ...]) -> bool:
        return any(self.extend({self.start: ()}, die, {}) for die in dice)

    def plays(self, paths: Paths) -> list[Play]:
        """Each path with the position that it stands for, mover first."""
        pinned, pinnable = self.pinned, self._pinnable
        others: dict[int, Side] = {}
        plays = []
        for layout, steps in paths.items():
            own = layout.to_bytes(_BYTES, "little")
            if pinnable is not None:
                other = self._after_pins([point for point in pinnable if own[point]])
            elif layout < _HIT_BIT[0]:
                other = self.other
            elif (hits := layout >> _HITS) in others:
                other = others[hits]
            else:
                other = others[hits] = self._after_hits(hits)
            side = _new(Side, (_points(own), own[BAR], own[OFF], own[WAITING], pinned))
            plays.append(_new(Play, (steps, (side, other))))
        return plays

    def position(self, layout: Layout) -> Position:
        return self.plays({layout: ()})[0].position

    def _after_pins(self, points: list[int]) -> Side:
        return self.other._replace(pinned=tuple(sorted(map(self.variant.facing, points))))

    def _after_hits(self, hits: int) -> Side:
        points, bar, *rest = self.other
        left = list(points)
        for point in self._blots:
            if hits >> point & 1:
                left[self.variant.opposite[point - 1] - 1] = 0
                bar += 1
        return _new(Side, (tuple(left), bar, *rest))


def after_steps(variant: Variant, position: Position, steps: tuple[Step, ...]) -> Position:
    """The position after steps that are taken on trust, as a log's are. Mover first."""
    mover = Mover(variant, position)
    layout = mover.start
    for step in steps:
        source = WAITING if step.source == BAR and not counts(layout)[BAR] else step.source
        layout += _ONE[step.target] - _ONE[source]
        if step.hit:
            layout |= _HIT_BIT[step.target]
    return mover.position(layout)
