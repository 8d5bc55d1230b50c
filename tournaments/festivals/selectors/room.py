"""The room as it stands: its rules, its free tables, and who holds up what."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone

from players.models import Player, User
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.roles import events_for
from tournaments.brackets.selectors.sittings import floor_of
from tournaments.festivals.models import Festival
from tournaments.festivals.selectors.matches import Listing
from tournaments.formats import tables
from tournaments.formats.tables import Cause, Room, Share


class HoldUp(NamedTuple):
    """Someone whom other matches wait for."""

    player: Player
    at: Listing  # where they are playing, or are wanted first
    is_playing: bool
    waiting: list[Listing]


def festivals_for(user: User | AnonymousUser) -> QuerySet[Festival]:
    """Those that the user directs, or in one of whose events they have a role."""
    directed = Festival.objects.directed_by(user)
    return Festival.objects.filter(Q(pk__in=directed) | Q(pk__in=events_for(user).values("festival")))


def unfinished_events(festival: Festival) -> list[Tournament]:
    return list(festival.events.exclude(status=Tournament.Status.FINISHED).order_by("pk"))


def room_of(festival: Festival, events: Sequence[Tournament]) -> Room:
    """An event's own tables are kept for it from before it starts until it is over."""
    reserved = list(festival.reservations.values_list("player", "table"))
    return Room(
        {event.pk: Share(event.priority, event.tables, event.own_tables) for event in events},
        festival.tables,
        {table for _player, table in reserved},
        {player: table for player, table in reserved if player},
        festival.breaks.on(timezone.now()).exists(),
    )


def hold_ups(festival: Festival, matches: Sequence[Listing]) -> list[HoldUp]:
    """Of the open `matches`. Whoever holds up the most comes first. One's own event is not counted."""
    listed: dict[Hashable, Listing] = {each.key: each for each in matches}
    events = unfinished_events(festival)
    sittings = [each for each in floor_of(events).sittings if each.key in listed]
    waits = tables.call(sittings, room_of(festival, events)).waits
    held: defaultdict[tuple[int, Hashable, bool], list[Listing]] = defaultdict(list)
    for sitting in sittings:
        wait = waits.get(sitting.key)
        if wait and wait.person and wait.behind and wait.behind.event != sitting.event:
            held[wait.person, wait.behind.key, wait.cause is Cause.PLAYING].append(listed[sitting.key])
    players = Player.objects.in_bulk({person for person, _at, _playing in held})
    found = [
        HoldUp(players[person], listed[at], playing, waiting)
        for (person, at, playing), waiting in held.items()
    ]
    return sorted(found, key=lambda each: (-len(each.waiting), not each.is_playing))


def free_tables(festival: Festival) -> list[int]:
    """Allotted ones too. Empty in a room with as many as needed."""
    taken = {each.table for each in floor_of(unfinished_events(festival)).sittings}
    taken.update(festival.reservations.values_list("table", flat=True))
    return [number for number in range(1, (festival.tables or 0) + 1) if number not in taken]


def stamp(festival: Festival) -> Hashable:
    """Differs whenever the festival or any of its events does."""
    events = tuple(festival.events.order_by("pk").values_list("pk", "revision"))
    return festival.pk, festival.created_at, festival.revision, events
