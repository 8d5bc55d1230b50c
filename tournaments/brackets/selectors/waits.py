"""Why a match has no table yet, in words."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from tournaments.brackets.audit.reading import in_words, players_named
from tournaments.brackets.models import Board, Pairing

K = TypeVar("K")


def why_waiting(rows: Iterable[Pairing | Board]) -> dict[Pairing | Board, str]:
    return waits_in_words({row: row.wait for row in rows if row.wait and row.awaits_table})


def waits_in_words(waits: Mapping[K, Any]) -> dict[K, str]:
    """Of stored `wait`s, leaving out those that are null. It costs one query if any names a person."""
    told = {key: wait for key, wait in waits.items() if wait}
    players = players_named(wait["params"] for wait in told.values())
    return {key: in_words(wait["kind"], wait["params"], players) for key, wait in told.items()}
