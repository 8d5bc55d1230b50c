"""Finished matches that have no analysis, and no worker busy with one."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q

from tournaments.analysis.services.analysing import ANALYSE_MATCH
from tournaments.core.queue import Due
from tournaments.matches.models import Match

BATCH = 100


def overdue(now: datetime) -> Iterator[Due]:
    unclaimed = Q(analysis__claimed_until=None) | Q(analysis__claimed_until__lte=now)
    waiting = Match.objects.filter(unclaimed, status=Match.Status.FINISHED, analysed=False)
    for pk, finished_at in waiting.order_by("finished_at").values_list("pk", "finished_at")[:BATCH]:
        yield Due(ANALYSE_MATCH, (pk,), finished_at or now)
