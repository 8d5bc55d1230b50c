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
    """By key. A sitting that has begun may be in neither."""

    tables: dict[Hashable, int]
    waits: dict[Hashable, Wait]


def call(sittings: Sequence[Sitting], room: Room) -> Calls:
    """`sittings` come longest waiting first. Whoever has a table keeps it, unless two sittings clash.

    A match that must wait keeps its free players from events of lower priority, or it might never start.
    """
    floor = _Floor(room)
    in_turn = sorted(sittings, key=lambda each: (not each.begun, -room.shares[each.event].priority))
    waits = {}
    for sitting in [each for each in in_turn if not floor.keep(each)]:
        wait = None if sitting.begun else floor.hindrance(sitting)
        if wait is None and (table := floor.table_for(sitting)):
            floor.seat(sitting._replace(table=table))
        elif not sitting.begun:
            waits[sitting.key] = wait or Wait(Cause.NO_TABLE)
            floor.hold(sitting)
    return Calls(floor.tables, waits)


def shared_tables(room: Room) -> Iterator[int]:
    """Those that are neither allotted nor reserved, lowest first."""
    allotted = [share.own for share in room.shares.values() if share.own]
    for number in range(1, (room.tables or MAX_FIELD) + 1):
        if number not in room.reserved and not any(number in own for own in allotted):
            yield number


class _Floor:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.tables: dict[Hashable, int] = {}
        self.taken: set[int] = set()
        self.in_use: Counter[int] = Counter()
        self.playing: dict[int, Sitting] = {}
        self.wanted: dict[int, Sitting] = {}
        shared = shared_tables(room)
        self.supply = {
            event: (number for number in share.own if number not in room.reserved) if share.own else shared
            for event, share in room.shares.items()
        }

    def keep(self, sitting: Sitting) -> bool:
        """Whether it stays at its table. A merge, a substitute or an event that joins can bring a clash."""
        is_free = sitting.begun or self.playing.keys().isdisjoint(sitting.people)
        if is_free and sitting.table is not None and sitting.table not in self.taken:
            self.seat(sitting)
            return True
        if sitting.begun:
            self.playing.update(dict.fromkeys(sitting.people, sitting._replace(table=None)))
        return False

    def seat(self, sitting: Sitting) -> None:
        assert sitting.table is not None
        self.tables[sitting.key] = sitting.table
        self.taken.add(sitting.table)
        self.in_use[sitting.event] += 1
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
        share = self.room.shares[sitting.event]
        if not (kept or share.own) and share.most is not None and self.in_use[sitting.event] >= share.most:
            return None
        return next(
            (number for number in kept or self.supply[sitting.event] if number not in self.taken), None
        )
