from collections.abc import Iterator
from datetime import datetime

from tournaments.core.queue import Due
from tournaments.ratings.selectors import untallied_matches
from tournaments.ratings.tasks import RATE_MATCH

BATCH = 200


def overdue(now: datetime) -> Iterator[Due]:
    for pk, since in untallied_matches().order_by("finished_at").values_list("pk", "finished_at")[:BATCH]:
        yield Due(RATE_MATCH, (pk,), since or now)
