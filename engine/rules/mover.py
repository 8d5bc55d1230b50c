"""Single steps for the side on turn: the one place that knows where a checker may go.

Within a turn the other side only loses blots, so what is closed is worked out once. The rest is
packed into one integer, a `Layout`: a byte for each count (off, points 1 to 24, bar, waiting) and
above them a bit for each point where a blot was hit. A step is then an addition, and two orders of
steps that give the same position give the same integer.
"""

from engine.rules.position import BAR, OFF, POINTS, Position, Side, Step
from engine.rules.variant import Contact, Variant

Layout = int

WAITING = 26
_HITS = 8 * 27
_BYTES = 31
_ONE = [1 << 8 * slot for slot in range(27)]
_HIT_BIT = [1 << _HITS + point for point in range(25)]
_NOT_HOME = _ONE[WAITING] * 256 - _ONE[7]
_DICE = range(1, 7)
#: By die, highest source first: source, target, the change to a layout, and the step without and with a hit.
_TRAVEL = {
    die: [
        (s, s - die, _ONE[s - die] - _ONE[s], Step(s, s - die, die), Step(s, s - die, die, True))
        for s in range(BAR, die, -1)
    ]
    for die in _DICE
}
_new = tuple.__new__  # skips a named tuple's argument handling, which is a fifth of the time here


def counts(layout: Layout) -> bytes:
    """The mover's checkers, indexed by `OFF`, point, `BAR` and `WAITING`."""
    return layout.to_bytes(_BYTES, "little")


class Mover:
    """The first side of a position, about to move."""

    __slots__ = ("_blots", "_losses", "_routes", "closed", "other", "pinned", "start", "variant")

    def __init__(self, variant: Variant, position: Position) -> None:
        own, other = position
        self.variant = variant
        self.other = other
        self.pinned = own.pinned
        self.start: Layout = int.from_bytes((own.off, *own.points, own.bar, own.waiting), "little")
        self.closed = closed = set(own.pinned)
        self._blots: set[int] = set()
        lone = closed if variant.contact is Contact.BLOCK else self._blots
        for point, checkers in zip(variant.opposite, other.points, strict=True):
            if checkers:
                (lone if checkers == 1 else closed).add(point)
        self._routes: dict[int, list[tuple[int, int, int, Step, Step]]] = {}
        self._losses = {0: other}

    def steps(self, layout: Layout, die: int, highest: int = BAR) -> list[tuple[Step, Layout]]:
        """Each legal step of `die` from a point no higher than `highest`, with the layout after it."""
        checkers = layout.to_bytes(_BYTES, "little")
        routes = self._routes.get(die) or self._open_routes(die)
        if checkers[BAR]:
            routes = [route for route in routes[:1] if route[0] == BAR]
        elif checkers[WAITING]:
            # A waiting checker enters as from the bar, but need not: put one there for that step alone.
            entering = self.steps(layout - _ONE[WAITING] + _ONE[BAR], die) if highest == BAR else []
            return entering + self._allowed(checkers, self._travel(layout, checkers, routes, highest))
        found = self._travel(layout, checkers, routes, highest)
        if not (layout & _NOT_HOME or self.pinned):
            source = min(die, len(checkers[1:7].rstrip(b"\0")))
            if 0 < source <= highest and checkers[source]:
                found.append((Step(source, OFF, die), layout - _ONE[source] + 1))
        return self._allowed(checkers, found) if self.variant.step_rule else found

    def can_step(self, dice: tuple[int, ...]) -> bool:
        return any(self.steps(self.start, die) for die in dice)

    def position(self, layout: Layout) -> Position:
        """The position that a layout stands for, mover first."""
        checkers = layout.to_bytes(_BYTES, "little")
        own = _new(
            Side, (tuple(checkers[1:BAR]), checkers[BAR], checkers[OFF], checkers[WAITING], self.pinned)
        )
        if self.variant.contact is Contact.PIN:
            held = (self.variant.facing(p) for p in self._blots if checkers[p] and p not in self.pinned)
            return own, self.other._replace(pinned=tuple(sorted(held)))
        hits = layout >> _HITS
        return own, self._losses.get(hits) or self._after_hits(hits)

    def _open_routes(self, die: int) -> list[tuple[int, int, int, Step, Step]]:
        closed, pinned = self.closed, self.pinned
        routes = self._routes[die] = [r for r in _TRAVEL[die] if r[1] not in closed and r[0] not in pinned]
        return routes

    def _travel(
        self, layout: Layout, checkers: bytes, routes: list[tuple[int, int, int, Step, Step]], highest: int
    ) -> list[tuple[Step, Layout]]:
        blots = self._blots if self.variant.contact is Contact.HIT else ()
        return [
            (hit, layout + change + _HIT_BIT[target])
            if target in blots and not layout & _HIT_BIT[target]
            else (quiet, layout + change)
            for source, target, change, quiet, hit in routes
            if checkers[source] and source <= highest
        ]

    def _allowed(self, checkers: bytes, found: list[tuple[Step, Layout]]) -> list[tuple[Step, Layout]]:
        rule = self.variant.step_rule
        return [each for each in found if not (rule and rule(checkers, each[0].source, each[0].target))]

    def _after_hits(self, hits: int) -> Side:
        points = list(self.other.points)
        for point in POINTS:
            if hits >> point & 1:
                points[self.variant.facing(point) - 1] = 0
        side = self._losses[hits] = Side(tuple(points), self.other.bar + hits.bit_count(), *self.other[2:])
        return side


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
