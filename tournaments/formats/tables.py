"""Who is called to which table, when matches share a room and people."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tournaments.formats.settings import MAX_FIELD


class Sitting(NamedTuple):
    """A match at a real board that is still to be decided."""

    key: Hashable
    event: int
    people: tuple[int, ...]
    table: int | None = None
    begun: bool = False

    @property
    def is_seated(self) -> bool:
        return self.begun or self.table is not None


class Share(NamedTuple):
    """What one event may use of the room."""

    priority: int = 0  # the higher is called first
    most: int | None = None  # tables at once
    own: range | None = None  # allotted to it alone


@dataclass(frozen=True, slots=True)
class Room:
    shares: Mapping[int, Share]  # by event
    tables: int | None = None  # None: as many as needed
    reserved: Collection[int] = ()  # never given out in turn
    kept_for: Mapping[int, int] = field(default_factory=dict)  # by person, one of `reserved`
    on_break: bool = False


class Cause(StrEnum):
    BREAK = "break"
    PLAYING = "playing"  # someone is at another table
    WANTED = "wanted"  # someone is next in an event of higher priority
    NO_TABLE = "no_table"


class Wait(NamedTuple):
    cause: Cause
    person: int | None = None
    behind: Sitting | None = None


class Calls(NamedTuple):
    tables: dict[Hashable, int]  # newly given, by key
    waits: dict[Hashable, Wait]


def call(sittings: Sequence[Sitting], room: Room) -> Calls:
    """`sittings` come longest waiting first. Whoever is seated stays where they are.

    A match that must wait keeps its free players from events of lower priority, or it might never start.
    """
    floor, calls = _Floor(room, sittings), Calls({}, {})
    waiting = (each for each in sittings if not each.is_seated)
    for sitting in sorted(waiting, key=lambda each: -room.shares[each.event].priority):
        wait = floor.hindrance(sitting)
        if wait is None and (table := floor.table_for(sitting)):
            calls.tables[sitting.key] = table
            floor.seat(sitting._replace(table=table))
        else:
            calls.waits[sitting.key] = wait or Wait(Cause.NO_TABLE)
            floor.hold(sitting)
    return calls


def shared_tables(room: Room) -> Iterator[int]:
    """Those that are neither allotted nor reserved, lowest first."""
    allotted = [share.own for share in room.shares.values() if share.own]
    for number in range(1, (room.tables or MAX_FIELD) + 1):
        if number not in room.reserved and not any(number in own for own in allotted):
            yield number


class _Floor:
    def __init__(self, room: Room, sittings: Sequence[Sitting]) -> None:
        self.room = room
        self.taken: set[int | None] = set()
        self.in_use: Counter[int] = Counter()
        self.playing: dict[int, Sitting] = {}
        self.wanted: dict[int, Sitting] = {}
        shared = shared_tables(room)
        self.supply = {
            event: (number for number in share.own if number not in room.reserved) if share.own else shared
            for event, share in room.shares.items()
        }
        for sitting in sittings:
            if sitting.is_seated:
                self.seat(sitting)

    def seat(self, sitting: Sitting) -> None:
        self.taken.add(sitting.table)
        self.in_use[sitting.event] += sitting.table is not None
        self.playing.update(dict.fromkeys(sitting.people, sitting))

    def hold(self, sitting: Sitting) -> None:
        for person in sitting.people:
            self.wanted.setdefault(person, sitting)

    def hindrance(self, sitting: Sitting) -> Wait | None:
        if self.room.on_break:
            return Wait(Cause.BREAK)
        for person in sitting.people:
            if person in self.playing:
                return Wait(Cause.PLAYING, person, self.playing[person])
        shares = self.room.shares
        for person in sitting.people:
            first = self.wanted.get(person)
            if first and shares[first.event].priority > shares[sitting.event].priority:
                return Wait(Cause.WANTED, person, first)
        return None

    def table_for(self, sitting: Sitting) -> int | None:
        kept = [self.room.kept_for[person] for person in sitting.people if person in self.room.kept_for]
        most = self.room.shares[sitting.event].most
        if not kept and most is not None and self.in_use[sitting.event] >= most:
            return None
        return next(
            (number for number in kept or self.supply[sitting.event] if number not in self.taken), None
        )
