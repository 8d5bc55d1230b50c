"""Gives out tables where a person can be wanted twice: in a festival, a team event or a qualifier.

The caller holds the lock of every event in the room.
"""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from players.models import Player
from tournaments.brackets.models import Board, Pairing, Sides, Stage, Tournament
from tournaments.brackets.selectors.qualifiers import qualifying_stage
from tournaments.brackets.selectors.sittings import Key, floor_of
from tournaments.brackets.services.locking import Edit, announce_change
from tournaments.brackets.services.phrases import Phrase, person, phrase
from tournaments.core.refusals import Conflict, invalid
from tournaments.formats import tables
from tournaments.formats.settings import MAX_FIELD, Format
from tournaments.formats.tables import Cause, Room, Share, Sitting, Wait

BATCH = 500


def in_room(festival_id: int | None) -> AbstractContextManager[object]:
    """Locks a festival and then all its events, and calls their matches as it ends. Take it first of all."""
    return nullcontext() if festival_id is None else import_string(settings.FESTIVAL_ROOM)(festival_id)


def require_same_room(edit: Edit, festival_id: int | None) -> None:
    if edit.tournament.festival_id != festival_id:
        raise Conflict(_("The event has just joined or left a festival. Try again."))


def goes_by_people(tournament: Tournament, stage: Stage) -> bool:
    """Elsewhere, it is enough that no entry is called twice."""
    if tournament.festival_id or tournament.sides == Sides.TEAM or stage.settings.format is Format.QUALIFIER:
        return True
    return stage.number == 2 and qualifying_stage(tournament) is not None


def call_alone(edit: Edit) -> None:
    """An event of a festival is called with all the others instead, as `in_room` ends."""
    event = edit.tournament
    if event.festival_id is None:
        edit.changed |= bool(_store([event], Room({event.pk: Share()}, event.tables), set()))


def call_together(events: Sequence[Tournament], room: Room) -> None:
    """While an event has results to follow, lesser ones wait, as its next match may want the same people."""
    now = timezone.now()
    behind = [event.priority for event in events if event.advance_due and event.advance_due <= now]
    later = {event.pk for event in events if behind and event.priority < max(behind)}
    for event in _store(events, room, later):
        announce_change(event)


def require_free(edit: Edit, key: Key) -> None:
    """Refuse to seat a match by hand while one of its people is at another table."""
    sittings = floor_of(events := _room_of(edit.tournament)).sittings
    people = {person for each in sittings if each.key == key for person in each.people}
    for other in sittings:
        if other.key != key and other.is_seated and (busy := people.intersection(other.people)):
            names = {
                "player": Player.objects.get(pk=min(busy)),
                "event": next(event for event in events if event.pk == other.event),
            }
            raise Conflict(_("%(player)s is playing in %(event)s. Enter that result first.") % names, "busy")


def make_way(edit: Edit, key: Key, table: int | None, vacated: int | None) -> None:
    """For a match that is moved by hand. Whoever is at `table` goes to the one that it has `vacated`."""
    tournament = edit.tournament
    most = (tournament.festival.tables if tournament.festival else tournament.tables) or MAX_FIELD
    if table is None:
        return
    if not 1 <= table <= most:
        raise invalid("table", _("The tables are numbered from 1 to %(most)s.") % {"most": intcomma(most)})
    events = {event.pk: event for event in _room_of(tournament)}
    for other in floor_of(list(events.values())).sittings:
        if other.table == table and other.key != key:
            _write(events, [(other, vacated, None)])
            announce_change(events[other.event])


def _room_of(tournament: Tournament) -> list[Tournament]:
    festival = tournament.festival
    return list(festival.events.filter(status=Tournament.Status.RUNNING)) if festival else [tournament]


def _store(events: Sequence[Tournament], room: Room, later: set[int]) -> list[Tournament]:
    """Returns the events that have changed."""
    floor, by_id = floor_of(events), {event.pk: event for event in events}
    sittings = [each for each in floor.sittings if each.is_seated or each.event not in later]
    calls = tables.call(sittings, room)
    wanted = (
        (each, calls.tables.get(each.key), _told(each, calls.waits.get(each.key), by_id)) for each in sittings
    )
    changes = [
        (each, table, wait)
        for each, table, wait in wanted
        if (table, wait) != (each.table, floor.waits[each.key])
    ]
    _write(by_id, changes)
    return [by_id[pk] for pk in sorted({each.event for each, _table, _wait in changes})]


def _write(
    events: Mapping[int, Tournament], changes: Sequence[tuple[Sitting, int | None, Phrase | None]]
) -> None:
    called: list[Pairing] = []
    waiting: list[Pairing] = []
    for sitting, table, wait in changes:
        key = sitting.key
        assert isinstance(key, Key)
        if key.board is None:
            (called if table else waiting).append(
                Pairing(pk=key.pairing, table=table, wait=wait, untold=True)
            )
            continue
        Board.objects.filter(pk=key.board).update(table=table, wait=wait)
        if table:
            board = Board.objects.select_related("pairing__entry0__player", "pairing__entry1__player").get(
                pk=key.board
            )
            log_table(Edit(events[sitting.event], None, None), board)
    Pairing.objects.bulk_update(called, ["table", "wait", "untold"], batch_size=BATCH)
    Pairing.objects.bulk_update(waiting, ["table", "wait"], batch_size=BATCH)


def log_table(edit: Edit, board: Board) -> None:
    who: dict[str, Any] = {"first": person(board.player0_id), "second": person(board.player1_id)}
    edit.log("board.table", pairing=board.pairing, board=board.number, table=board.table, **who)


def _told(sitting: Sitting, wait: Wait | None, events: Mapping[int, Tournament]) -> Phrase | None:
    """Waiting for a table, or for one's own earlier match, needs no telling."""
    if wait is None or wait.cause is Cause.NO_TABLE:
        return None
    if wait.behind is None:
        return phrase("wait.break")
    if wait.behind.event == sitting.event:
        return None
    who = {"person": person(wait.person), "event": events[wait.behind.event].name}
    if wait.cause is Cause.WANTED:
        return phrase("wait.wanted", **who)
    table = wait.behind.table
    return phrase("wait.at_table", **who, table=table) if table else phrase("wait.playing", **who)
