"""The stored forms of a live state and of its log's events."""

import zlib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, get_args

import orjson

from engine.rules import codec
from engine.rules.codec import Json
from engine.rules.errors import Refused
from engine.rules.position import Step
from tournaments.matches.hosting.events import HostEvent, LogEvent
from tournaments.matches.hosting.live_state import LastMove, LiveState
from tournaments.matches.terms import Terms, check_version

VERSION = 1

_HOST_EVENTS = {kind.type: kind for kind in get_args(HostEvent)}
_PAIRS = ("reserve", "ready", "seeds", "bots")
_PLAIN = ("since", "paused_at", "late_steps", "late_points", "ending")
#: Snapshots that 1.0.0 wrote lack these.
_OPTIONAL = ("left", "delay_used")


class Damaged(Exception):
    """A snapshot that cannot be trusted."""


def event_to_json(event: LogEvent) -> Json:
    data = (
        {"type": event.type, **asdict(event)} if isinstance(event, HostEvent) else codec.event_to_json(event)
    )
    return {"version": VERSION, **data}


def event_from_json(data: Mapping[str, Any]) -> LogEvent:
    check_version(data["version"], VERSION)
    if kind := _HOST_EVENTS.get(data["type"]):
        event: HostEvent = kind(**{key: data[key] for key in data.keys() - {"version", "type"}})
        return event
    return codec.event_from_json(data)


def to_snapshot(live: LiveState) -> Json:
    move = live.last_move
    data: Json = {
        "version": VERSION,
        "state": codec.state_to_json(live.state),
        "last_move": move and [move.seat, list(move.dice), [list(step) for step in move.steps]],
        **{name: list(getattr(live, name)) for name in _PAIRS},
        **{name: getattr(live, name) for name in _PLAIN + _OPTIONAL},
    }
    return data | {"checksum": _checksum(data)}


def from_snapshot(terms: Terms, data: Any) -> LiveState:
    """Raises `Damaged` unless `data` is a snapshot as it was written. One from 1.0.0 has no checksum."""
    try:
        if "checksum" in data and data["checksum"] != _checksum(data):
            raise Damaged("The checksum is wrong.")
        return _read(terms, data)
    except (LookupError, TypeError, ValueError, AttributeError, Refused) as error:
        raise Damaged(repr(error)) from error


def _checksum(data: Mapping[str, Any]) -> int:
    content = {key: value for key, value in data.items() if key != "checksum"}
    return zlib.crc32(orjson.dumps(content, option=orjson.OPT_SORT_KEYS))


def _read(terms: Terms, data: Mapping[str, Any]) -> LiveState:
    check_version(data["version"], VERSION)
    move = data["last_move"]
    fields: Json = {name: tuple(data[name]) for name in _PAIRS} | {name: data[name] for name in _PLAIN}
    fields |= {name: data[name] for name in _OPTIONAL if name in data}
    return LiveState(
        terms,
        codec.state_from_json(terms.rules, data["state"]),
        last_move=move and LastMove(move[0], tuple(move[1]), tuple(Step(*step) for step in move[2])),
        **fields,
    )
