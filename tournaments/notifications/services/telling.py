"""Turns committed records, notes and called pairings into notices and webhook deliveries.

A row's flag is cleared in the transaction that stores what it led to, so each is told exactly once.
"""

from collections.abc import Iterator
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from tournaments.brackets.models import AuditRecord, Note, Pairing
from tournaments.brackets.services.phrases import parameter
from tournaments.notifications.selectors import audiences
from tournaments.notifications.services import from_records, reminders, webhooks
from tournaments.notifications.services.delivering import Draft, addressed, deliver

#: Rows of each kind in one transaction. On SQLite, every move waits for it.
AT_ONCE = 25

Untold = TypeVar("Untold", AuditRecord, Note, Pairing)


@transaction.atomic
def tell() -> bool:
    """Says whether there may be more."""
    records = _take(AuditRecord.objects.select_related("tournament", "pairing", "actor__player"))
    notes = _take(Note.objects.select_related("tournament"))
    sides = ("entry0__player", "entry1__player")
    is_behind = len(records) == AT_ONCE  # a call must not overtake the result that led to it
    pairings = [] if is_behind else _take(Pairing.objects.select_related("tournament", *sides))
    called = [pairing for pairing in pairings if pairing.is_open]
    drafts = [notice for record in records for notice in from_records.notices_of(record)]
    drafts += [notice for note in notes for notice in _of_note(note)]
    drafts += _of_calls(called)
    for record in records:
        reminders.follow(record)
    reminders.of_deadlines(called)
    webhooks.queue(records, called)
    deliver(drafts)
    return AT_ONCE in (len(records), len(notes), len(pairings))


def _take(rows: QuerySet[Untold]) -> list[Untold]:
    """A row that another transaction holds is left for the next time."""
    untold = rows.filter(untold=True).select_for_update(skip_locked=True, no_key=True, of=["self"])
    taken = list(untold.order_by("pk")[:AT_ONCE])
    rows.filter(pk__in=[row.pk for row in taken]).update(untold=False)
    return taken


def _of_note(note: Note) -> list[Draft]:
    event = note.tournament
    if note.kind == Note.Kind.CALL:
        kind, users = "desk.call", audiences.directors_of(event)
    else:
        kind, users = "desk.note", audiences.organisers_of(event)
    page = "admin:event_messages" if note.kind == Note.Kind.CALL else "admin:event_pairing"
    path = reverse(page, args=[event.pk, note.pairing_id]) if note.pairing_id else from_records.desk_of(event)
    return addressed(users, kind, key=f"note:{note.pk}", path=path, tournament=event, note=note)


def _of_calls(pairings: list[Pairing]) -> Iterator[Draft]:
    accounts = audiences.accounts_by_entry(entry for pairing in pairings for entry in pairing.entry_ids)
    for pairing in pairings:
        users = {user for entry in pairing.entries for user in accounts[entry.pk]}
        params = {"match": parameter(pairing)}
        if pairing.deadline and not pairing.deadline_fired:
            params["deadline"] = parameter(pairing.deadline)
        event = pairing.tournament
        if pairing.match_id is not None:
            path = from_records.page_of(pairing) if pairing.deadline else f"/matches/{pairing.match_id}/"
            key = f"ready:{pairing.match_id}"
            yield from addressed(users, "match.ready", params, key=key, path=path, tournament=event)
        elif pairing.table is not None:
            params["table"] = str(pairing.table)
            key = f"table:{pairing.pk}:{event.revision}:{pairing.table}"
            yield from addressed(
                users, "match.table", params, key=key, path=event.get_absolute_url(), tournament=event
            )
