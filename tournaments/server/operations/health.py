"""Health is a database that takes writes, and the age of the oldest work that is due and not done.

A full disk still answers a query, and a stalled worker a ping.
"""

from typing import TypedDict

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.server.operations import storage, troubles
from tournaments.server.work.overdue import all_overdue
from tournaments.server.work.queues import WorkQueue, queue_of

#: Only play counts. Analysis may rightly be hours behind, and a mail server's outage is not ours.
STALLED_AFTER_SECONDS = 60


class Health(TypedDict):
    status: str
    database: str
    overdue_seconds: dict[str, float] | None


def check() -> Health:
    try:
        storage.try_a_write()
        ages = overdue_seconds()
    except Error as error:
        trouble = troubles.behind(error) or troubles.UNREACHABLE
        return Health(status="down", database=trouble.name, overdue_seconds=None)
    if storage.is_full():
        return Health(status="down", database=troubles.FULL.name, overdue_seconds=ages)
    status = "stalled" if ages[WorkQueue.PLAY] > STALLED_AFTER_SECONDS else "ok"
    return Health(status=status, database="ok", overdue_seconds=ages)


def overdue_seconds() -> dict[str, float]:
    """The age of each queue's oldest overdue work."""
    now = timezone.now()
    ages: dict[str, float] = {queue.value: 0.0 for queue in WorkQueue}
    for due in all_overdue(now):
        queue = queue_of(due.task)
        ages[queue] = max(ages[queue], round((now - due.since).total_seconds(), 1))
    return ages


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    health = check()
    return JsonResponse(health, status=200 if health["status"] == "ok" else 503)
