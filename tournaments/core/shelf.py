"""Keeps what is costly to make for as long as the database says that it is current.

Each process has its own shelves and nobody clears them. A reader first reads an edition, which is
cheap, and takes what is on the shelf only if it was made for that edition or a later one.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import count
from threading import Lock
from typing import Generic, NamedTuple, Self, TypeVar

Value = TypeVar("Value")

_turns = count()


class Edition(NamedTuple):
    stamp: Hashable  # differs whenever what is shown may
    turn: int  # orders this process's readings, which stamps cannot

    @classmethod
    def read(cls, stamp: Callable[[], Hashable]) -> Self:
        turn = next(_turns)
        return cls(stamp(), turn)

    def serves(self, wanted: Self) -> bool:
        return self.stamp == wanted.stamp or self.turn > wanted.turn


@dataclass(slots=True)
class _Slot(Generic[Value]):
    making: Lock = field(default_factory=Lock)
    held: tuple[Edition, Value] | None = None
    weight: int = 0


class Shelf(Generic[Value]):
    """One value under each name. Past `most` by `weigh`, the least recently used go, but never the last."""

    def __init__(self, most: int, weigh: Callable[[Value], int]) -> None:
        self.most = most
        self._weigh = weigh
        self._lock = Lock()
        self._slots: dict[Hashable, _Slot[Value]] = {}
        self._weight = 0

    def get(self, name: Hashable, edition: Edition, make: Callable[[], Value]) -> Value:
        """When many ask at once, one makes the value and the rest wait for it."""
        with self._lock:
            slot = self._slots[name] = self._slots.pop(name) if name in self._slots else _Slot()
        with slot.making:
            if slot.held is None or not slot.held[0].serves(edition):
                slot.held = None
                try:
                    slot.held = edition, make()
                finally:
                    self._account_for(name, slot)
            return slot.held[1]

    def _account_for(self, name: Hashable, slot: _Slot[Value]) -> None:
        weight = self._weigh(slot.held[1]) if slot.held else 0
        with self._lock:
            if self._slots.get(name) is slot:
                self._weight += weight - slot.weight
                slot.weight = weight
                if slot.held is None:
                    del self._slots[name]
            while self._weight > self.most and len(self._slots) > 1:
                self._weight -= self._slots.pop(next(iter(self._slots))).weight
