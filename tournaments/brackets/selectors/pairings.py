from typing import Any

from django.db.models import Q, QuerySet

from tournaments.brackets.models import Board, Entry, Pairing, Sides, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.selectors.boards import has_board
from tournaments.matches.models import Match


def joined() -> PairingQuerySet:
    """Pairings with all that it takes to show them, in one query."""
    related = ("entry0__player", "entry1__player", "winner__player", "match")
    heavy = ("match__snapshot", "match__terms")
    return Pairing.objects.select_related(*related).defer(*heavy).prefetch_related("stage")


def pairings(tournament: Tournament, drafts: bool = False) -> PairingQuerySet:
    found = joined().filter(tournament=tournament)
    return found.current() if drafts else found.published()


def pairings_of(entry: Entry) -> PairingQuerySet:
    return Pairing.objects.filter(Q(entry0=entry) | Q(entry1=entry))


def in_state(state: str) -> Q:
    """Selects by `Pairing.state`."""
    hosted_and_begun = Q(status=Pairing.Status.READY, match__started_at__isnull=False)
    if state == Pairing.Status.PLAYING:
        return Q(status=state) | hosted_and_begun
    return Q(status=state) & ~hosted_and_begun


def has_begun() -> Q:
    """Players have sat down, as far as anyone can tell: changing the pairing would undo their play."""
    return (
        Q(result__isnull=False)
        | Q(status=Pairing.Status.PLAYING)
        | Q(match__started_at__isnull=False)
        | Q(reports__status="pending")
        | Q(has_board(Board.objects.begun()))
    )


def is_called() -> Q:
    """Of an open pairing: its players have been sent to a table or given a match on the site."""
    return Q(table__isnull=False) | Q(match__isnull=False) | Q(has_board(Board.objects.called()))


def has_fixed_terms() -> Q:
    """A hosted match takes its own copy of the rules as it opens."""
    return has_begun() | Q(match__isnull=False) | Q(has_board(Board.objects.exclude(match=None)))


def played_matches(tournament: Tournament) -> QuerySet[Match]:
    """The finished matches behind the results that stand, hosted or attached as files."""
    decided = Pairing.objects.filter(tournament=tournament, status=Pairing.Status.FINISHED).published()
    boards = Board.objects.filter(pairing__tournament=tournament, winner__isnull=False)
    behind: QuerySet[Any, Any] = (boards if tournament.sides == Sides.TEAM else decided).values("match")
    return Match.objects.filter(pk__in=behind, started_at__isnull=False).order_by("pk")
