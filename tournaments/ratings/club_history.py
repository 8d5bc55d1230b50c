"""A club's rated results, imported and played here, in the one order in which they count."""

import heapq
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.utils import timezone

from tournaments.ratings.models import PastResult
from tournaments.ratings.selectors import standing_results


class Played(NamedTuple):
    day: date
    winner: int
    loser: int
    length: int
    credit: float
    event: str
    score: str = ""
    #: These two are of a result in the ledger.
    key: str = ""
    at: datetime | None = None


def club_history(club_id: int, since: date | None = None, until: date | None = None) -> Iterator[Played]:
    past, ledger = PastResult.objects.filter(club=club_id), standing_results().filter(club=club_id)
    if since and since > date.min:
        past, ledger = past.filter(day__gte=since), ledger.filter(at__gte=start_of(since))
    if until and until < date.max - timedelta(days=1):
        past, ledger = past.filter(day__lte=until), ledger.filter(at__lt=start_of(until + timedelta(days=1)))
    imported = past.order_by("day", "pk").values_list(
        "day", "winner", "loser", "length", "credit", "event", "score"
    )
    here = ledger.order_by("at", "place").values_list(
        "at", "winner", "loser", "length", "credit", "label", "key"
    )
    zone = timezone.get_default_timezone()
    return heapq.merge(
        (Played(*row) for row in imported),
        (Played(row[0].astimezone(zone).date(), *row[1:6], key=row[6], at=row[0]) for row in here),
        key=lambda played: played.day,
    )


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())
