"""Summaries for the admin's lists."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, F, Func, IntegerField, Model, OuterRef, Q, QuerySet, Subquery

from tournaments.brackets.models import Entry, Note, Pairing, Play, Report, Tournament
from tournaments.brackets.selectors.pairings import pairings
from tournaments.core.slugs import free_slug_in


class HeadCount(NamedTuple):
    entered: int
    checked_in: int
    waiting: int
    drawn: int  # how many would be in a draw made now
    applying: int  # those of the waiting who await approval


def head_count(tournament: Tournament) -> HeadCount:
    entered = Q(status=Entry.Status.ENTERED)
    counts = tournament.entries.aggregate(
        present=Count("pk", filter=entered & Q(checked_in=True)),
        entered=Count("pk", filter=entered),
        waiting=Count("pk", filter=Q(status=Entry.Status.WAITING)),
        applying=Count("pk", filter=Q(status=Entry.Status.WAITING, awaits_approval=True)),
    )
    drawn = counts["present" if tournament.check_in else "entered"]
    return HeadCount(counts["entered"], counts["present"], counts["waiting"], drawn, counts["applying"])


def without_accounts(tournament: Tournament) -> QuerySet[Entry]:
    """Those of an online event who have no way to play online."""
    named = tournament.entries.filter(player__user=None, player__username__startswith="entrant-")
    found = named.exclude(status__in=Entry.OUT).select_related("player")
    return found if tournament.play == Play.HOSTED else found.none()


def with_counts(events: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Adds `entrants`, `open_matches`, `open_reports`, `open_notes` and `drafts`.

    Subqueries, as joins would multiply.
    """
    event = OuterRef("pk")
    return events.annotate(
        entrants=_count(Entry.objects.filter(tournament=event, status=Entry.Status.ENTERED)),
        open_matches=_count(Pairing.objects.filter(tournament=event).open()),
        open_notes=_count(Note.objects.filter(tournament=event, dismissed=False)),
        drafts=_count(Pairing.objects.filter(tournament=event).drafts()),
        open_reports=_count(Report.objects.filter(pairing__tournament=event, status=Report.Status.PENDING)),
    )


def latest_results(tournament: Tournament) -> QuerySet[Pairing]:
    return pairings(tournament).filter(result__isnull=False).order_by("-result_id")


def last_events(player_ids: Collection[int]) -> dict[int, str]:
    """The name of each player's latest event, which tells namesakes with no account apart."""
    entries = Entry.objects.filter(player__in=player_ids).order_by("pk")
    return dict(entries.values_list("player", "tournament__name"))


def matches_of(entry: Entry) -> QuerySet[Pairing]:
    return pairings(entry.tournament).filter(Q(entry0=entry) | Q(entry1=entry))


def first_drafts(tournament: Tournament) -> list[Pairing]:
    """The unpublished pairings in which each player first appears. The rest follow from these."""
    seen: set[int | None] = {None}
    first = []
    for pairing in pairings(tournament, drafts=True).drafts():
        if not seen.issuperset(pairing.entry_ids):
            first.append(pairing)
            seen.update(pairing.entry_ids)
    return first


def free_slug(name: str) -> str:
    return free_slug_in(Tournament, name, "event")


def _count(rows: QuerySet[Model]) -> Subquery:
    total = Func(F("pk"), function="COUNT", output_field=IntegerField())
    return Subquery(rows.order_by().annotate(total=total).values("total"))
