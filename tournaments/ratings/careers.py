"""What a player's page reads. Each function makes a fixed number of queries for a bounded number of rows."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from players.models import Player
from tournaments.analysis.selectors import MeanPR, mean_pr
from tournaments.clubs.models import Club
from tournaments.clubs.selectors.members import clubs_of
from tournaments.matches.models import Match
from tournaments.ratings.models import Change, ClubRating, PastResult, Rating, Rivalry
from tournaments.ratings.selectors import club_rating, history, listed_rating

RIVALS = 12
MOST_OPPONENTS = 5000
CLUBS = 20
RECENT = 10
CHARTED = 100


class Record(NamedTuple):
    wins: int = 0
    losses: int = 0


class HeadToHead(NamedTuple):
    opponent: Player
    rated: Record
    unrated: Record
    imported: Record = Record()


class AtClub(NamedTuple):
    club: Club
    rating: ClubRating | None


class Outing(NamedTuple):
    """A match from one player's side."""

    match: Match
    opponent: Player | None
    score: tuple[int, int]
    won: bool | None


class Profile(NamedTuple):
    player: Player
    rating: Rating | None
    mean_pr: MeanPR | None
    head_to_head: list[HeadToHead]
    recent_matches: list[Outing]


def profile_of(player: Player) -> Profile:
    return Profile(
        player, listed_rating(player), mean_pr(player), head_to_head(player), recent_matches(player)
    )


def results_of(player: Player) -> QuerySet[Change]:
    return history(player.pk).select_related("opponent", "result")


def rating_curve(player: Player) -> list[tuple[datetime, float]]:
    """The rating before the latest results, and after each of them."""
    changes = list(history(player.pk).values_list("at", "before", "rating")[:CHARTED])[::-1]
    return [(at, before) for at, before, _ in changes[:1]] + [(at, after) for at, _, after in changes]


def at_clubs(player: Player) -> list[AtClub]:
    return [AtClub(club, club_rating(club, player)) for club in clubs_of(player)[:CLUBS]]


def head_to_head(player: Player, most: int = RIVALS) -> list[HeadToHead]:
    """Whole records against the opponents met most often."""
    rated = (
        Change.objects.filter(player=player)
        .values_list("opponent")
        .annotate(met=Count("*"), beaten=Count("won", filter=Q(won=True)))
    )
    unrated = Rivalry.objects.filter(player=player).values_list("opponent", "met", "wins")
    rivals = {row[0] for rows in (rated, unrated) for row in rows.order_by("-met")[:most]}
    imported = _imported(player)
    rivals.update(sorted(imported, key=lambda pk: -sum(imported[pk]))[:most])
    in_rated, in_unrated = (
        {rival: Record(wins, met - wins) for rival, met, wins in rows.filter(opponent__in=rivals)}
        for rows in (rated, unrated)
    )
    records = [
        HeadToHead(
            opponent, in_rated.get(pk, Record()), in_unrated.get(pk, Record()), imported.get(pk, Record())
        )
        for pk, opponent in Player.objects.in_bulk(rivals).items()
    ]
    return sorted(
        records, key=lambda each: (-sum(each.rated + each.unrated + each.imported), each.opponent.pk)
    )[:most]


def _imported(player: Player) -> dict[int, Record]:
    wins, losses = (
        dict(PastResult.objects.filter(**{own: player}).values_list(other).annotate(Count(own)))
        for own, other in (("winner", "loser"), ("loser", "winner"))
    )
    return {pk: Record(wins.get(pk, 0), losses.get(pk, 0)) for pk in wins | losses}


def recent_matches(player: Player) -> list[Outing]:
    """The latest, hosted or from a file. Each seat is read apart, straight from its own index."""
    finished = (
        Match.objects.filter(finished_at__isnull=False, unconfirmed=False)
        .exclude(kind=Match.Kind.SCREEN)
        .exclude(started_at=None)
        .exclude(ending=Match.Ending.VOID)
        .select_related("player0", "player1")
        .defer("snapshot")
        .order_by("-finished_at")
    )
    outings = {
        match.pk: _outing(match, seat)
        for seat in (1, 0)
        for match in finished.filter(**{f"player{seat}": player})[:RECENT]
    }
    return sorted(outings.values(), key=lambda each: (each.match.finished_at, each.match.pk))[::-1][:RECENT]


def _outing(match: Match, seat: int) -> Outing:
    won = None if match.winner is None else match.winner == seat
    return Outing(match, match.players[1 - seat], (match.score[seat], match.score[1 - seat]), won)
