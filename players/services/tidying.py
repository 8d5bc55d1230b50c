"""Deletes what has expired, a bounded batch at a time."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import ProtectedError

from players.models import User
from players.selectors import expired_sessions, expired_tallies, lapsed_guests
from tournaments.core.submissions import expired_submissions

ROWS = 1000
GUESTS = 50


def tidy(now: datetime) -> None:
    for expired in (expired_tallies(now), expired_sessions(now), expired_submissions(now)):
        expired.filter(pk__in=list(expired.values_list("pk", flat=True)[:ROWS])).delete()
    for guest in lapsed_guests(now).select_related("player")[:GUESTS]:
        _forget(guest)


@transaction.atomic
def _forget(guest: User) -> None:
    deleted, _ = User.objects.filter(pk=guest.pk, is_guest=True).delete()
    if deleted:
        with suppress(ProtectedError):  # a match that is kept keeps its player
            guest.player.delete()
