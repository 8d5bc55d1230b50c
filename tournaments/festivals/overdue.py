"""The festivals in which a break has begun or ended."""

from collections.abc import Iterator
from datetime import datetime

from tournaments.core.queue import Due
from tournaments.festivals.models import Festival

BATCH = 200


def overdue(now: datetime) -> Iterator[Due]:
    for pk, due in Festival.objects.filter(call_due__lte=now).values_list("pk", "call_due")[:BATCH]:
        yield Due("festivals.call", (pk,), due or now)
