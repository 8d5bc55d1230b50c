"""Reads of the ledger and of the ratings that follow from it."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import Rank

from players.models import Player
from tournaments.clubs.models import Club
from tournaments.core.searching import holds_words
from tournaments.formats.ratings import START
from tournaments.matches.models import Match
from tournaments.ratings.models import Change, ClubRating, Ledger, Rating, Result

Listed = TypeVar("Listed", Rating, ClubRating)


def can_be_rated(one: Player, other: Player) -> bool:
    return one.pk != other.pk and not any(
        player.is_bot or player.is_guest or player.is_side or player.is_engine for player in (one, other)
    )


def ratings_of(player_ids: Iterable[int]) -> dict[int, float]:
    """A rating for every id given: 1500 for whoever has none yet."""
    ratings = dict.fromkeys(player_ids, START)
    return ratings | dict(Rating.objects.filter(player__in=ratings).values_list("player", "rating"))


def ratings_revision() -> int:
    return Ledger.objects.values_list("revision", flat=True).first() or 0


def standing_results() -> QuerySet[Result]:
    return Result.objects.filter(withdrawn_at=None)


def history(player_id: int) -> QuerySet[Change]:
    """Newest first."""
    return Change.objects.filter(player=player_id).order_by("-at", "-place")


def rating_list() -> QuerySet[Rating]:
    """Best first, each with its `rank`. Equal ratings share one."""
    return _ranked(Rating.objects.all())


def ratings_matching(text: str) -> QuerySet[Rating]:
    """The part of the list whose names hold `text`, with their ranks in the whole."""
    return _with_ranks(Rating.objects.all(), _holds(text))


def club_ratings(club: Club, text: str = "") -> QuerySet[ClubRating]:
    """The same two, from one club's results alone."""
    return _with_ranks(club.ratings.all(), _holds(text)) if text else _ranked(club.ratings.all())


def listed_rating(player: Player) -> Rating | None:
    return _with_ranks(Rating.objects.all(), Q(player=player)).first()


def club_rating(club: Club, player: Player) -> ClubRating | None:
    return _with_ranks(club.ratings.all(), Q(player=player)).first()


def untallied_matches() -> QuerySet[Match]:
    return Match.objects.filter(status=Match.Status.FINISHED, tallied=False)


def _holds(text: str) -> Q:
    return holds_words("player__folded", text) | Q(player__username__icontains=text.removeprefix("@"))


def _listed(ratings: QuerySet[Listed]) -> QuerySet[Listed]:
    """A closed account's results still count for its opponents, but it leaves the list."""
    ratings = ratings.exclude(player__username__startswith="closed-")
    return ratings.select_related("player").order_by("-rating", "player")


def _ranked(ratings: QuerySet[Listed]) -> QuerySet[Listed]:
    return _listed(ratings).annotate(rank=Window(Rank(), order_by="-rating"))


def _with_ranks(ratings: QuerySet[Listed], chosen: Q) -> QuerySet[Listed]:
    better = _listed(ratings).filter(rating__gt=OuterRef("rating")).order_by()
    count = better.values(count=Func(F("pk"), function="COUNT", output_field=IntegerField()))
    return _listed(ratings).filter(chosen).annotate(rank=Subquery(count) + 1)
