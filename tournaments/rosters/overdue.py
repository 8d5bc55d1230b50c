from collections.abc import Iterator
from datetime import datetime

from tournaments.core.queue import Due
from tournaments.rosters.history.uploads import TASK
from tournaments.rosters.models import HistoryUpload

BATCH = 50


def overdue(now: datetime) -> Iterator[Due]:
    due = HistoryUpload.objects.filter(due_at__lte=now).order_by("due_at")
    for pk, since in due.values_list("pk", "due_at")[:BATCH]:
        yield Due(TASK, (pk,), since)
