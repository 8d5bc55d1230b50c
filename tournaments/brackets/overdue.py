"""The events that the database shows to be behind their facts."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Min

from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors import boards
from tournaments.brackets.services.lifecycle import running
from tournaments.brackets.services.scheduling import deadlines, hosting
from tournaments.core.queue import Due

BATCH = 200


def overdue(now: datetime) -> Iterator[Due]:
    yield from _to_advance(now)
    for pk, starts_at in running.due_to_start(now).values_list("pk", "starts_at")[:BATCH]:
        yield Due("brackets.start", (pk,), starts_at or now)


def _to_advance(now: datetime) -> Iterator[Due]:
    woken = Tournament.objects.filter(advance_due__lte=now).order_by("advance_due")
    found = list(woken.values_list("pk", "advance_due")[:BATCH])
    for pairings, since in (
        (hosting.with_finished_match(), "match__finished_at"),
        (deadlines.past_deadline(now), "deadline"),
    ):
        found += pairings.values_list("tournament").annotate(since=Min(since)).order_by("since")[:BATCH]
    decided = boards.with_finished_match().values_list("pairing__tournament")
    found += decided.annotate(since=Min("match__finished_at")).order_by("since")[:BATCH]
    earliest: dict[int, datetime] = {}
    for pk, since_when in found:
        assert since_when is not None
        earliest[pk] = min(since_when, earliest.get(pk, since_when))
    return (Due("brackets.advance", (pk,), since_when) for pk, since_when in earliest.items())
