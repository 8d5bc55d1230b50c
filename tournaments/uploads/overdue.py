"""Files that wait to be read, and those that have been kept long enough."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Min

from tournaments.core.queue import Due
from tournaments.uploads.models import KEPT_FOR, Upload
from tournaments.uploads.services import PRUNE, READ


def overdue(now: datetime) -> Iterator[Due]:
    waiting = Upload.objects.filter(status=Upload.Status.WAITING).order_by().values_list("tournament")
    for tournament_id, since in waiting.annotate(since=Min("created_at")):
        yield Due(READ, (tournament_id,), since)
    if oldest := Upload.objects.filter(created_at__lte=now - KEPT_FOR).aggregate(at=Min("created_at"))["at"]:
        yield Due(PRUNE, (), oldest + KEPT_FOR)
