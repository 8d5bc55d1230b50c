"""The work on matches that the database shows to be due."""

from collections.abc import Iterator
from datetime import datetime

from tournaments.core.queue import Due
from tournaments.matches.models import Match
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
