"""What a written play can mean. Files leave hits unmarked, so marks only choose between legal plays."""

import re
from collections.abc import Sequence

from engine.notation.mat.record import Cell
from engine.notation.plays import only_forward, read_hops
from engine.rules.errors import Illegal, Refused
from engine.rules.mover import Mover
from engine.rules.position import BAR, OFF, Play, Position, Roll, Side, seen_by
from engine.rules.spans import Span, plays_matching
from engine.rules.variant import Variant
from engine.rules.words import gettext as _

_NO_MOVE = re.compile(
    r"[-–. ]*|\(?(?:can ?not|can.?t|no|unable to) (?:legal )?(?:moves?|play|enter)\)?\.?"
    r"|\(?(?:fans?|dances?)\)?",
    re.IGNORECASE,
)
_UNRECORDED = re.compile(r"\?+|illegal play.*", re.IGNORECASE)
# A die with nothing left to move, a commentator's ! or ?, and a note in brackets.
_NOISE = re.compile(r"(?<!\S)(?:0/0|off/off)(?!\S)|[!?|]|\[[^\[\]]*\]|\([^()0-9]*\)", re.IGNORECASE)


def is_unrecorded(cell: Cell) -> bool:
    return cell.dice is None or bool(_UNRECORDED.fullmatch(cell.text))


def spans_of(cell: Cell) -> tuple[Span, ...]:
    """The journeys in a cell: none if it says that nothing moved. Raises `Refused` on other text."""
    text = _NOISE.sub(" ", cell.text).strip()
    if _NO_MOVE.fullmatch(text):
        return ()
    words = text.split()
    while len(words) > 1 and words[-1].isalpha() and not words[-2].endswith("/"):
        words.pop()  # a note after the play
    return only_forward(_without_second_thoughts(read_hops(" ".join(words))))


def _without_second_thoughts(hops: Sequence[Span]) -> list[Span]:
    """Some sites record a checker being drawn back. `13/8 8/9 9/7` is one journey, from 13 to 7."""
    spans: list[Span] = []
    drawn_back: list[int] = []  # the points that such checkers stand on
    for hop in hops:
        joins = hop.target >= hop.source or hop.source in drawn_back
        before = next((span for span in reversed(spans) if span.target == hop.source), None)
        if not (joins and before):
            spans.append(hop)
            continue
        spans.remove(before)
        if hop.source in drawn_back:
            drawn_back.remove(hop.source)
        if before.source != hop.target:
            spans.append(Span(before.source, hop.target, hop.hit))
            drawn_back.append(hop.target)
    return spans


def readings(variant: Variant, position: Position, dice: Roll, spans: Sequence[Span]) -> list[Play]:
    """The legal plays that the spans can mean, likeliest first. Raises `Illegal` if none."""
    if not spans:
        if Mover(variant, position).can_step(dice):
            raise Illegal(_("A play was possible."))
        return [Play((), position)]
    marked = len({span.target for span in spans if span.hit})
    plays = plays_matching(variant, position, dice, spans)
    return sorted(plays, key=lambda play: abs(play.position[1].bar - position[1].bar - marked))


def as_written(variant: Variant, position: Position, spans: Sequence[Span]) -> Position | None:
    """Move the checkers whatever the dice say, or give None if even that cannot be done."""
    own, other = ([side.off, *side.points, side.bar] for side in position)
    for source, target, _hit in sorted(spans, reverse=True):
        theirs = variant.facing(target) if target != OFF else None
        if not own[source] or (theirs and other[theirs] > 1):
            return None
        own[source] -= 1
        own[target] += 1
        if theirs and other[theirs]:
            other[theirs] = 0
            other[BAR] += 1
    return Side(tuple(own[1:BAR]), own[BAR], own[OFF]), Side(tuple(other[1:BAR]), other[BAR], other[OFF])


def turns_that_fit(variant: Variant, position: Position, rolls: Sequence[Cell]) -> int:
    """How many of these turns are legal one after another, from a position by seat."""
    for count, cell in enumerate(rolls):
        seat = cell.seat or 0
        if cell.dice is None or is_unrecorded(cell):
            return count
        try:
            play = readings(variant, seen_by(seat, position), cell.dice, spans_of(cell))[0]
        except Refused:
            return count
        position = seen_by(seat, play.position)
    return len(rolls)


class Hindsight:
    """Settles a doubtful turn by the turns that follow it, within a budget that keeps reading linear."""

    HORIZON = 80

    def __init__(self, variant: Variant, budget: int) -> None:
        self.variant = variant
        self.budget = budget

    def fitting(self, results: Sequence[Position], seat: int, later: Sequence[Cell]) -> list[int]:
        """Which of these results, mover first, let every later turn be legal: none, once over budget."""
        later = list(later)
        if later and (is_unrecorded(later[-1]) or not later[-1].text):
            later.pop()  # rolled, then resigned
        found = []
        for index, result in enumerate(results):
            if self.budget <= 0:
                return []
            count = turns_that_fit(self.variant, seen_by(seat, result), later)
            self.budget -= count + 1
            if count == len(later):
                found.append(index)
        return found
