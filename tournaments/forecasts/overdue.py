"""Running events whose odds are behind. Nothing queues these, so a result costs no more for having odds."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import F, OuterRef, Q, Subquery

from tournaments.brackets.models import AuditRecord, Tournament
from tournaments.core.queue import Due
from tournaments.forecasts.services.odds import WORK_OUT

BATCH = 100


def overdue(now: datetime) -> Iterator[Due]:
    behind = Q(stored_odds=None) | Q(stored_odds__revision__lt=F("revision"))
    events = Tournament.objects.filter(behind, status=Tournament.Status.RUNNING, show_odds=True)
    changed = Subquery(
        AuditRecord.objects.filter(tournament=OuterRef("pk")).order_by("-pk").values("created_at")[:1]
    )
    for pk, since in events.values_list("pk", changed)[:BATCH]:
        yield Due(WORK_OUT, (pk,), since or now)
