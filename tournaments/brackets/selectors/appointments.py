"""Where two players stand in agreeing a time, and when each has been at an online board."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from tournaments.brackets.models import Pairing, Proposal
from tournaments.brackets.selectors.stages import terms_of
from tournaments.matches import selectors as matches
from tournaments.matches.hosting.events import Ready, Unready

#: How late a player may be for an agreed time.
GRACE = timedelta(minutes=15)


class Visit(NamedTuple):
    """A seat was ready for this long. One that has not ended ends now."""

    start: datetime
    end: datetime


def proposals(pairings: Iterable[Pairing]) -> QuerySet[Proposal]:
    """Those made since each was last opened: before that it may have had other players."""
    return Proposal.objects.filter(pairing__in=pairings, created_at__gte=F("pairing__opened_at"))


def open_proposals(pairings: Iterable[Pairing]) -> list[Proposal]:
    waiting = proposals(pairings).filter(status=Proposal.Status.OPEN)
    return [proposal for proposal in waiting if proposal.times_to_come]


def can_be_arranged(pairing: Pairing) -> bool:
    """It is between people who must meet, and has neither begun nor been called to begin at once."""
    needs_no_time = pairing.match is not None and (pairing.match.lateness or terms_of(pairing).is_slow)
    has_bot = any(entry.player.is_bot for entry in pairing.entries)
    is_waiting = pairing.is_open and pairing.opened_at is not None and pairing.state == Pairing.Status.READY
    return is_waiting and not needs_no_time and not has_bot


def claimable_from(pairing: Pairing) -> datetime | None:
    return pairing.scheduled_at + GRACE if pairing.scheduled_at and can_be_arranged(pairing) else None


def visits(match_id: int) -> tuple[list[Visit], list[Visit]]:
    """By seat, earliest first."""
    found: tuple[list[Visit], list[Visit]] = ([], [])
    for at, data in (
        matches.log(match_id).filter(data__type__in=(Ready.type, Unready.type)).values_list("at", "data")
    ):
        own = found[data["seat"]]
        if data["type"] == Ready.type:
            own.append(Visit(at, timezone.now()))
        elif own:
            own[-1] = own[-1]._replace(end=at)
    return found
