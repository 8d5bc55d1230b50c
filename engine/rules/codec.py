"""The engine's values as JSON, and back.

These shapes are stored and served, so a key may be added but never renamed or dropped. Whoever
stores one wraps it with a version. Reading trusts its input: check a stranger's position first.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, cast, get_args

from engine.rules import events as ev
from engine.rules.game import Cube, Game, Offer, Phase
from engine.rules.match import MatchState
from engine.rules.position import Position, Side, Step
from engine.rules.rules import Goal, Rules
from engine.rules.variants import variant_named

Json = dict[str, Any]
T = TypeVar("T")

EVENT_TYPES: Mapping[str, type[ev.Event]] = {kind.type: kind for kind in get_args(ev.Event)}


def position_to_json(position: Position) -> list[Json]:
    return [
        {"points": list(points), "bar": bar, "off": off, "waiting": waiting, "pinned": list(pinned)}
        for points, bar, off, waiting, pinned in position
    ]


def position_from_json(data: Sequence[Mapping[str, Any]]) -> Position:
    first, second = (
        Side(
            tuple(s["points"]),
            s.get("bar", 0),
            s.get("off", 0),
            s.get("waiting", 0),
            tuple(sorted(s.get("pinned", ()))),
        )
        for s in data
    )
    return first, second


def step_to_json(step: Step) -> Json:
    return {"from": step.source, "to": step.target, "die": step.die, "hit": step.hit}


def rules_to_json(rules: Rules) -> Json:
    return _write(rules)


def rules_from_json(data: Mapping[str, Any]) -> Rules:
    return _read(Rules, data)


def event_to_json(event: ev.Event) -> Json:
    return {"type": event.type, **_write(event)}


def event_from_json(data: Mapping[str, Any]) -> ev.Event:
    return cast(ev.Event, _read(EVENT_TYPES[data["type"]], data))


def state_to_json(state: MatchState) -> Json:
    """Without the rules, which are stored once beside it."""
    game = _write(state.game) | {"variant": state.game.variant.slug}
    return _write(state, skip="rules") | {"game": game}


def state_from_json(rules: Rules, data: Mapping[str, Any]) -> MatchState:
    game = _read(Game, {**data["game"], "variant": variant_named(data["game"]["variant"])})
    return _read(MatchState, {**data, "rules": rules, "game": game})


_Convert = Callable[[Any], Any]
_PAIR: tuple[_Convert, _Convert] = (list, tuple)
_POSITION: tuple[_Convert, _Convert] = (position_to_json, position_from_json)
#: By field name, for every field that is not plain JSON already: how to write it, and how to read it.
_CONVERTERS: dict[str, tuple[_Convert, _Convert]] = {
    "dice": _PAIR,
    "score": _PAIR,
    "games": _PAIR,
    "rejected": _PAIR,
    "position": _POSITION,
    "start": _POSITION,
    "goal": (str, Goal),
    "phase": (str, Phase),
    "steps": (
        lambda steps: [step_to_json(step) for step in steps],
        lambda steps: tuple(Step(s["from"], s["to"], s["die"], s["hit"]) for s in steps),
    ),
    "offer": (
        lambda offer: {"value": offer.value, "resume": str(offer.resume)},
        lambda offer: Offer(offer["value"], Phase(offer["resume"])),
    ),
    "last_game": (lambda event: _write(event), lambda data: _read(ev.GameOver, data)),
}
_GAME_CONVERTERS = _CONVERTERS | {"cube": (Cube._asdict, lambda cube: Cube(**cube))}


@cache
def _layout(kind: Any) -> list[tuple[str, tuple[_Convert, _Convert] | None]]:
    converters = _GAME_CONVERTERS if kind is Game else _CONVERTERS
    return [(each.name, converters.get(each.name)) for each in fields(kind)]


def _write(value: Any, skip: str = "") -> Json:
    items = (
        (name, getattr(value, name), convert) for name, convert in _layout(value.__class__) if name != skip
    )
    return {name: convert[0](item) if convert and item is not None else item for name, item, convert in items}


def _read(kind: Callable[..., T], data: Mapping[str, Any]) -> T:
    items = ((name, data[name], convert) for name, convert in _layout(kind) if name in data)
    return kind(
        **{name: convert[1](item) if convert and item is not None else item for name, item, convert in items}
    )
