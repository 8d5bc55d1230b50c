"""The work on matches that the database shows to be due."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Q

from tournaments.core.queue import Due
from tournaments.matches.models import Match, Uptime
from tournaments.matches.services.news import BOT_TURN
from tournaments.matches.tasks import ENFORCE_DEADLINE, PRUNE

BATCH = 500


def overdue(now: datetime) -> Iterator[Due]:
    for task, column, args in (
        (BOT_TURN, "bot_due", ("pk", "seq")),
        (ENFORCE_DEADLINE, "deadline", ("pk",)),
        (ENFORCE_DEADLINE, "ready_until", ("pk",)),
        (PRUNE, "prune_at", ("pk",)),
    ):
        rows = Match.objects.filter(**{f"{column}__lte": now}).order_by(column).values_list(column, *args)
        yield from (Due(task, tuple(values), since) for since, *values in rows[:BATCH])
    yield from _set_in_the_old_time(now)


def _set_in_the_old_time(now: datetime) -> Iterator[Due]:
    """After the system clock is set back, what a match waits for lies too far ahead until it is written."""
    if service := Uptime.objects.filter(set_back__gt=0).first():
        waits = Q(deadline__isnull=False) | Q(bot_due__isnull=False) | Q(ready_until__isnull=False)
        behind = Match.objects.filter(waits, set_back__lt=service.set_back).values_list("pk", flat=True)
        yield from (Due(ENFORCE_DEADLINE, (pk,), now - timedelta(seconds=1)) for pk in behind[:BATCH])
