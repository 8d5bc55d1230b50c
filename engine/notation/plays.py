"""Plays as text: `bar/22* 13/11(2) 6/off`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.rules.errors import Illegal, Unreadable
from engine.rules.position import BAR, OFF, Play, Position, Roll, Step
from engine.rules.reasons import journey
from engine.rules.spans import Span, resolve
from engine.rules.variant import Variant
from engine.rules.words import gettext as _

MAX_PLAY_LENGTH = 100

_PLACES = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF} | {str(point): point for point in range(OFF, BAR + 1)}
_MOVE = re.compile(r"(?P<chain>\w+\*?(?:/\w+\*?)+)(?:\((?P<times>[1-4])\))?(?P<hit>\*?)", re.ASCII)
_ARROW = re.compile(r" ?(?:/|->|-|–|→) ?")
_LOOSE_MARK = re.compile(r" (?=[(*])")
_JOURNEYS = {(s, t): journey(s, t) for s in range(BAR + 1) for t in range(BAR + 1)}


def write_play(steps: Sequence[Step]) -> str:
    """One move for each die, so that the text can never be ambiguous. Equal moves are counted."""
    moves = [_JOURNEYS[step.source, step.target] for step in steps]
    if len(set(moves)) == len(moves):
        return " ".join([move + "*" if step.hit else move for move, step in zip(moves, steps, strict=True)])
    hits = {move for move, step in zip(moves, steps, strict=True) if step.hit}
    return " ".join(
        move + "*" * (move in hits) + (f"({times})" if times > 1 else "")
        for move, times in Counter(moves).items()
    )


def read_spans(text: str) -> tuple[Span, ...]:
    """The journeys that the text names, without looking at any position."""
    return only_forward(read_hops(text))


def read_hops(text: str) -> list[Span]:
    """The same, in whichever direction they go."""
    if len(text) > MAX_PLAY_LENGTH:
        raise Unreadable(_("A play has at most %(most)s characters.") % {"most": MAX_PLAY_LENGTH})
    tidy = " ".join(text.lower().replace(",", " ").split())
    if not tidy:
        raise Unreadable(_("The play is empty. Write it like 13/8 24/23."))
    moves = _LOOSE_MARK.sub("", _ARROW.sub("/", tidy)).split()
    return [span for move in moves for span in _read_move(move)]


def only_forward(spans: Sequence[Span]) -> tuple[Span, ...]:
    for source, target, _hit in spans:
        if target >= source:
            raise Illegal(
                _("%(move)s does not go forward: you move from 24 towards 1.")
                % {"move": journey(source, target)}
            )
    return tuple(spans)


def read_play(text: str, variant: Variant, position: Position, dice: Roll) -> Play:
    """The legal play that the text means. The first side moves."""
    return resolve(variant, position, dice, read_spans(text))


def _read_move(move: str) -> list[Span]:
    found = _MOVE.fullmatch(move)
    if not found:
        raise Unreadable(
            _("%(move)s is not a move. Write moves like 13/8, bar/22*, 6/off or 8/5(2).")
            % {"move": repr(move)}
        )
    stops = (found["chain"] + found["hit"]).split("/")
    points = [_read_place(stop.rstrip("*")) for stop in stops]
    hops = zip(pairwise(points), stops[1:], strict=True)
    spans = [Span(source, target, stop.endswith("*")) for (source, target), stop in hops]
    return spans * int(found["times"] or 1)


def _read_place(name: str) -> int:
    place = _PLACES.get(name.removeprefix("0") or "0")
    if place is None:
        raise Unreadable(
            _("%(name)s is not a point. Points run from 1 to 24, with bar and off.") % {"name": repr(name)}
        )
    return place
