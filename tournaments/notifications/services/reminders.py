"""Reminders of an agreed time, a deadline and an event's start. Each is checked again when it falls due."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from tournaments.brackets.models import AuditRecord, Pairing, Tournament
from tournaments.brackets.services.phrases import parameter
from tournaments.notifications.models import Broadcast, Reminder
from tournaments.notifications.selectors import audiences
from tournaments.notifications.services.delivering import Draft, addressed, deliver
from tournaments.notifications.services.from_records import page_of, same_round

AT_ONCE = 25
AHEAD = {
    Reminder.Of.TIME: (timedelta(days=1), timedelta(minutes=30)),
    Reminder.Of.DEADLINE: (timedelta(days=2),),
    Reminder.Of.START: (timedelta(minutes=30),),
}


def follow(record: AuditRecord) -> None:
    """Set the reminders that a record calls for."""
    event, pairing = record.tournament, record.pairing
    if record.what in ("create", "settings"):
        Reminder.objects.filter(tournament=event, of=Reminder.Of.START).delete()
        Reminder.objects.bulk_create(_ahead_of(Reminder.Of.START, event.starts_at, event.pk))
    elif record.what == "time.agreed" and pairing:
        Reminder.objects.bulk_create(_ahead_of(Reminder.Of.TIME, pairing.scheduled_at, event.pk, pairing))
    elif record.what == "deadline.match" and pairing:
        of_deadlines([pairing])
    elif record.what == "deadline.round" and pairing:
        of_deadlines(same_round(pairing))


def of_deadlines(pairings: Iterable[Pairing]) -> None:
    due = (_ahead_of(Reminder.Of.DEADLINE, each.deadline, each.tournament_id, each) for each in pairings)
    Reminder.objects.bulk_create([reminder for own in due for reminder in own], batch_size=500)


@transaction.atomic
def send_due() -> bool:
    """Says whether there may be more."""
    due = Reminder.objects.filter(due_at__lte=timezone.now()).select_for_update(skip_locked=True, of=["self"])
    taken = list(due.select_related("tournament", "pairing").order_by("due_at")[:AT_ONCE])
    Reminder.objects.filter(pk__in=[each.pk for each in taken]).delete()
    deliver([notice for each in taken for notice in _notices(each)])
    return len(taken) == AT_ONCE


def _ahead_of(
    of: Reminder.Of, about: datetime | None, event: int, pairing: Pairing | None = None
) -> list[Reminder]:
    times = [about - ahead for ahead in AHEAD[of]] if about else []
    columns = {"of": of, "tournament_id": event, "pairing": pairing, "about": about}
    return [Reminder(due_at=time, **columns) for time in times if time > timezone.now()]


def _notices(reminder: Reminder) -> list[Draft]:
    event, pairing, about = reminder.tournament, reminder.pairing, reminder.about
    if pairing is None:
        _broadcast_start(reminder)
        return []
    if reminder.of == Reminder.Of.DEADLINE:
        is_wanted = (
            pairing.is_open
            and pairing.deadline is not None
            and abs(pairing.deadline - about) < timedelta(days=1)
        )
        about = pairing.deadline or about  # an outage moves it a little, and no record says so
        if not is_wanted and pairing.is_open:
            of_deadlines([pairing])
    else:
        is_wanted = (
            pairing.is_open and pairing.scheduled_at == about and pairing.state == Pairing.Status.READY
        )
    if not is_wanted or about < timezone.now():
        return []
    ahead = reminder.about - reminder.due_at
    key = f"{reminder.of}:{pairing.pk}:{about.timestamp():.0f}:{ahead.total_seconds():.0f}"
    params = {"match": parameter(pairing), "time": parameter(about)}
    users = audiences.accounts_of(pairing.entry_ids)
    return addressed(
        users, f"reminder.{reminder.of}", params, key=key, path=page_of(pairing), tournament=event
    )


def _broadcast_start(reminder: Reminder) -> None:
    event = reminder.tournament
    if event.status == Tournament.Status.OPEN and event.starts_at == reminder.about > timezone.now():
        Broadcast.objects.create(
            kind="reminder.check_in" if event.check_in else "reminder.start",
            params={"time": parameter(reminder.about)},
            key=f"start:{event.pk}:{reminder.about.timestamp():.0f}",
            path=event.get_absolute_url(),
            tournament=event,
        )
