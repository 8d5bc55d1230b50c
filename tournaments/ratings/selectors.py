"""Reads of the ledger and of the ratings that follow from it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from players.models import Player
from tournaments.formats.ratings import START
from tournaments.ratings.models import Change, Rating, Result


class Record(NamedTuple):
    wins: int = 0
    losses: int = 0


def can_be_rated(one: Player, other: Player) -> bool:
    return one.pk != other.pk and not any(player.is_bot or player.is_guest for player in (one, other))


def ratings_of(player_ids: Iterable[int]) -> dict[int, float]:
    """A rating for every id given: 1500 for whoever has none yet."""
    ratings = dict.fromkeys(player_ids, START)
    return ratings | dict(Rating.objects.filter(player__in=ratings).values_list("player", "rating"))


def standing_results() -> QuerySet[Result]:
    return Result.objects.filter(withdrawn_at=None)


def history(player_id: int) -> QuerySet[Change]:
    """Newest first."""
    return Change.objects.filter(player=player_id).order_by("-at", "-place")


def head_to_head(player_id: int, most: int) -> dict[int, Record]:
    """Rated wins and losses by opponent's id, for the opponents met most often."""
    rows = (
        Change.objects.filter(player=player_id)
        .values_list("opponent")
        .annotate(met=Count("*"), beaten=Count("won", filter=Q(won=True)))
        .order_by("-met", "opponent")
    )
    return {opponent: Record(beaten, met - beaten) for opponent, met, beaten in rows[:most]}
