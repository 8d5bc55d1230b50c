"""Cheap readings that differ whenever anything that the public is shown may."""

from collections.abc import Hashable

from django.db.models import Count, Exists, F, Max, OuterRef, Sum

from tournaments.brackets.models import Pairing, Stage, Tournament
from tournaments.core.shelf import Edition
from tournaments.ratings.selectors import ratings_revision


def of_event(slug: str) -> Edition:
    return Edition.read(lambda: _stamp(slug))


def of_entrants(slug: str) -> Edition:
    """They are listed with their ratings."""
    return Edition.read(lambda: (_stamp(slug), ratings_revision()))


def of_all_events() -> Edition:
    counts = {"count": Count("pk"), "latest": Max("created_at"), "changes": Sum("revision")}
    return Edition.read(lambda: tuple(Tournament.objects.aggregate(**counts).values()))


def _stamp(slug: str) -> Hashable:
    """A hosted match begins and scores without taking its event's lock, so those are counted here.

    Within one revision the open pairings are the same, and the counts only rise.
    """
    drawn = Exists(Stage.objects.filter(tournament=OuterRef("pk"), status__in=Stage.PUBLIC))
    event = Tournament.objects.filter(slug=slug).values_list("pk", "created_at", "revision", drawn).first()
    if event is None:
        return None
    if not event[-1]:
        return *event, ratings_revision()  # until the draw, the front page lists the entrants
    hosted = Pairing.objects.filter(tournament=event[0]).hosted_now()
    progress = hosted.aggregate(
        steps=Count("match__started_at") + Count("match__finished_at"),
        points=Sum(F("match__score0") + F("match__score1")),
    )
    return *event, *progress.values()
