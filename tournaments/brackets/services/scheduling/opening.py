"""Gives each pairing that has become ready what it needs: a deadline, and a match or a table."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import count

from django.db.models import Q
from django.utils import timezone

from tournaments.brackets.models import Pairing, Play, Sides, Stage, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.services.locking import Edit
from tournaments.brackets.services.results.revisions import seated
from tournaments.brackets.services.scheduling import calling, hosting, last_day
from tournaments.brackets.services.scheduling.deadlines import downtime_so_far
from tournaments.brackets.services.teams import encounters
from tournaments.formats.settings import Format

#: Matches made under one hold of the lock. On SQLite, every move in every match waits for it.
MATCHES_AT_ONCE = 100
BATCH = 500


def open_ready(edit: Edit, stage: Stage) -> bool:
    """Says whether some are left for another turn."""
    tournament, now = edit.tournament, timezone.now()
    unopened = Pairing.objects.open().filter(tournament=tournament, opened_at=None)
    if not unopened.exists():
        _give_tables(edit, stage, tournament.advance_from)
        return False
    unopened.filter(switched=False).exclude(play=tournament.play).update(play=tournament.play)
    _set_deadlines(tournament, stage, unopened, now)
    last_day.impose(tournament, unopened)
    if tournament.sides == Sides.TEAM:
        return _open_encounters(edit, stage, unopened, now)
    hosted = unopened.filter(play=Play.HOSTED).select_related("entry0__player", "entry1__player")
    batch = list(hosted[: MATCHES_AT_ONCE + 1])
    for pairing in batch[:MATCHES_AT_ONCE]:
        pairing.stage = stage
        _host(edit, pairing, now)
    edit.changed |= bool(unopened.filter(play=Play.BOARD).update(opened_at=now))
    _give_tables(edit, stage)
    return len(batch) > MATCHES_AT_ONCE


def _open_encounters(edit: Edit, stage: Stage, unopened: PairingQuerySet, now: datetime) -> bool:
    most = MATCHES_AT_ONCE // edit.tournament.boards
    batch = list(unopened.select_related("entry0__player", "entry1__player")[: most + 1])
    for pairing in batch[:most]:
        pairing.stage, pairing.opened_at = stage, now
        pairing.save(update_fields=["opened_at"])
        encounters.open_boards(edit, pairing, encounters.lay_out(edit, pairing))
    edit.changed = True
    _give_tables(edit, stage)
    return len(batch) > most


def _give_tables(edit: Edit, stage: Stage, decided: Collection[int] | None = None) -> None:
    if calling.goes_by_people(edit.tournament, stage):
        calling.call_alone(edit)
    else:
        assign_tables(edit, decided)


def assign_tables(edit: Edit, decided: Collection[int] | None = None) -> None:
    """The lowest free table goes to the pairing that has waited longest, if neither player is at another.

    `decided` names pairings whose results are all that has happened since the last time.
    """
    tournament = edit.tournament
    at_boards = Pairing.objects.open().filter(tournament=tournament, play=Play.BOARD)
    waiting = at_boards.filter(table=None)
    if decided is not None and tournament.tables is None:  # then only their players have anything new to do
        seats = Pairing.objects.filter(pk__in=decided).values_list("entry0", "entry1")
        freed = [entry for pair in seats for entry in pair]
        theirs = Pairing.objects.filter(Q(entry0__in=freed) | Q(entry1__in=freed)).order_by()
        waiting = Pairing.objects.filter(pk__in=theirs.values("pk"), play=Play.BOARD, table=None).open()
    if not waiting.exists():
        return
    in_use = list(at_boards.filter(table__gt=0).order_by().values_list("table", "entry0", "entry1"))
    busy = {entry for _table, *entries in in_use for entry in entries}
    free = _free_tables(tournament.tables, {table for table, *_entries in in_use})
    given = []
    for pk, *entries in waiting.order_by("opened_at", "position").values_list("pk", "entry0", "entry1"):
        if busy.isdisjoint(entries) and (number := next(free, None)):
            given.append(Pairing(pk=pk, table=number, untold=True))
            busy.update(entries)
    Pairing.objects.bulk_update(given, ["table", "untold"], batch_size=BATCH)
    edit.changed |= bool(given)


def _free_tables(tables: int | None, taken: set[int | None]) -> Iterator[int]:
    numbers = count(1) if tables is None else range(1, tables + 1)
    return (number for number in numbers if number not in taken)


def _set_deadlines(tournament: Tournament, stage: Stage, unopened: PairingQuerySet, now: datetime) -> None:
    """A deadline that the director set in advance stays, unless it passed before the players could meet."""
    lacking = unopened.filter(Q(deadline=None) | Q(deadline__lte=now))
    if tournament.round_time is None:
        lacking.exclude(deadline=None).update(deadline=None)
        return
    staggered = stage.settings.format is Format.ROUND_ROBIN and not stage.settings.by_rounds
    rounds = defaultdict(list)
    for number in set(lacking.values_list("round", flat=True)):
        rounds[number if staggered else 1].append(number)
    for turns, numbers in rounds.items():
        deadline = now + tournament.round_time * turns
        lacking.filter(round__in=numbers).update(deadline=deadline, downtime=downtime_so_far())


def _host(edit: Edit, pairing: Pairing, now: datetime) -> None:
    offline = [entry for entry in seated(pairing) if not hosting.can_play_online(entry.player)]
    if offline:
        pairing.play = Play.BOARD
        edit.note("pairing.no_account", pairing, entry=offline[0])
    else:
        pairing.match = hosting.create_match(edit.tournament, pairing)
        pairing.untold = True
    pairing.opened_at = now
    pairing.save(update_fields=["play", "match", "opened_at", "untold"])
    edit.changed = True
