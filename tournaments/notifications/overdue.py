"""What the database shows to be untold, or unsent."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Min

from tournaments.brackets.models import AuditRecord, Note, Pairing
from tournaments.core.queue import Due
from tournaments.matches.models import Match
from tournaments.notifications.models import Broadcast, Delivery, Device, Notice, Reminder
from tournaments.notifications.services.forgetting import expired

BATCH = 200
#: Nobody waits for tidying, so it is looked for in the first seconds of each minute.
TIDYING = timedelta(seconds=3)


def overdue(now: datetime) -> Iterator[Due]:
    for task, rows, since in (
        ("notices.tell", AuditRecord.objects.filter(untold=True).order_by("pk"), "created_at"),
        ("notices.tell", Note.objects.filter(untold=True).order_by("pk"), "created_at"),
        ("notices.broadcast", Broadcast.objects.order_by("pk"), "created_at"),
        ("notices.remind", Reminder.objects.filter(due_at__lte=now).order_by("due_at"), "due_at"),
        ("notices.mail", Notice.objects.filter(mail_due__lte=now).order_by("mail_due"), "mail_due"),
    ):
        yield from (Due(task, (pk,), when) for pk, when in rows.values_list("pk", since)[:1])
    for pk in Pairing.objects.filter(untold=True).order_by("pk").values_list("pk", flat=True)[:1]:
        yield Due("notices.tell", (pk,), now)
    waiting = Match.objects.filter(nudge_at__lte=now).order_by("nudge_at").values_list("pk", "nudge_at")
    yield from (Due("notices.nudge", (pk,), when or now) for pk, when in waiting[:BATCH])
    yield from _outbound(now)
    if now.second < TIDYING.seconds and any(rows.exists() for rows in expired(now)):
        yield Due("notices.tidy", (), now)


def _outbound(now: datetime) -> Iterator[Due]:
    due = Delivery.objects.filter(due_at__lte=now, webhook__rests_until__lte=now).values_list("webhook")
    for webhook, first, since in due.annotate(first=Min("pk"), since=Min("due_at")).order_by("since")[:BATCH]:
        yield Due("outbound.webhook", (webhook, first), since)
    devices = Device.objects.filter(waiting=True, rests_until__lte=now).order_by("failures", "rests_until")
    yield from (Due("outbound.push", ids, now) for ids in devices.values_list("pk", "reached")[:BATCH])
