"""Mail that waits to be sent, and rows that have expired."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from players.models import Letter
from players.selectors import expired_sessions, expired_tallies, lapsed_guests
from tournaments.core.queue import Due
from tournaments.core.submissions import expired_submissions

#: Nobody waits for tidying: it is old enough for the sweeper to send, and never counts as late.
JUST_DUE = timedelta(seconds=5)


def overdue(now: datetime) -> Iterator[Due]:
    if since := Letter.objects.filter(due_at__lte=now).order_by("due_at").values_list("due_at").first():
        yield Due("players.send_letters", (), since[0])
    if any(
        rows(now).exists() for rows in (expired_tallies, expired_sessions, expired_submissions, lapsed_guests)
    ):
        yield Due("players.tidy", (), now - JUST_DUE)
