"""The matches at real boards that are still to be decided, with the people in each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from players.models import SideMember
from tournaments.brackets.models import Board, Pairing, Play, Sides, Tournament
from tournaments.formats.tables import Sitting


class Key(NamedTuple):
    pairing: int
    board: int | None = None  # its id, in an encounter


class Floor(NamedTuple):
    sittings: list[Sitting]  # longest waiting first
    waits: dict[Any, Any]  # by key, as they are stored


_Row = tuple[datetime, int, Sitting, Any]


def floor_of(events: Sequence[Tournament]) -> Floor:
    teams = [event.pk for event in events if event.sides == Sides.TEAM]
    others = [event for event in events if event.pk not in teams]
    rows = sorted([*_pairings(others), *(_boards(teams) if teams else ())], key=lambda row: row[:2])
    return Floor([row[2] for row in rows], {row[2].key: row[3] for row in rows})


def _pairings(events: Sequence[Tournament]) -> Iterator[_Row]:
    found = Pairing.objects.open().filter(tournament__in=events, play=Play.BOARD, opened_at__isnull=False)
    members = defaultdict(list)
    if pairs := [event.pk for event in events if event.sides == Sides.PAIR]:
        partners = SideMember.objects.filter(side__entries__tournament__in=pairs, side__entries__number=1)
        for side, person in partners.values_list("side", "person"):
            members[side].append(person)
    columns = ("pk", "tournament", "opened_at", "position", "status", "table", "wait")
    seats = ("entry0__player", "entry0__player__bot_level", "entry1__player", "entry1__player__bot_level")
    for pk, event, opened_at, position, status, table, wait, *two in found.order_by().values_list(
        *columns, *seats
    ):
        players = [player for player, bot_level in (two[:2], two[2:]) if not bot_level]
        people = tuple(person for player in players for person in members.get(player, [player]))
        yield (
            opened_at,
            position,
            Sitting(Key(pk), event, people, table, status == Pairing.Status.PLAYING),
            wait,
        )


def _boards(events: Sequence[int]) -> Iterator[_Row]:
    found = Board.objects.undecided().filter(pairing__tournament__in=events, play=Play.BOARD)
    columns = ("pk", "pairing", "pairing__tournament", "opened_at", "table", "wait", "player0", "player1")
    for pk, pairing, event, opened_at, table, wait, *people in found.exclude(opened_at=None).values_list(
        *columns
    ):
        yield opened_at, pk, Sitting(Key(pairing, pk), event, tuple(people), table), wait
