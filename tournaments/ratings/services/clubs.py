"""Keeps each club's own ratings. The caller holds the ledger's lock.

A club's newest result moves two rows. Anything else has the whole club worked out again, in memory.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from django.utils import timezone

from tournaments.clubs.models import Member
from tournaments.formats.ratings import Strength, after_match
from tournaments.ratings.club_history import Played, club_history, start_of
from tournaments.ratings.models import ClubRating, PastResult, Result
from tournaments.ratings.selectors import standing_results

BATCH = 500
FIGURES = ("rating", "experience", "wins", "losses", "played_at")


def add(result: Result) -> None:
    """After a first result was stored under its key."""
    if (club_id := result.club_id) is None:
        return
    day = timezone.localdate(result.at, timezone.get_default_timezone())
    if (
        standing_results().filter(club=club_id, at__gt=result.at).exists()
        or PastResult.objects.filter(club=club_id, day__gt=day).exists()
    ):
        replay([club_id])
        return
    pair = (result.winner_id, result.loser_id)
    sheet = _Sheet(club_id)
    sheet.resume(pair)
    sheet.play(Played(day, *pair, result.length, result.credit, result.label, at=result.at))
    sheet.save()


def replay(club_ids: Iterable[int | None]) -> None:
    for club_id in sorted({pk for pk in club_ids if pk is not None}):
        sheet = _Sheet(club_id)
        for played in club_history(club_id):
            sheet.play(played)
        ClubRating.objects.filter(club=club_id).delete()
        sheet.save()


class _Sheet:
    def __init__(self, club_id: int) -> None:
        self.club_id = club_id
        starts = Member.objects.filter(club=club_id).values_list("player", "starting_rating")
        self.strengths = defaultdict(
            Strength, {pk: Strength(start) for pk, start in starts.exclude(starting_rating=None) if start}
        )
        self.wins: defaultdict[int, int] = defaultdict(int)
        self.losses: defaultdict[int, int] = defaultdict(int)
        self.latest: dict[int, datetime | date] = {}

    def resume(self, player_ids: Iterable[int]) -> None:
        for row in ClubRating.objects.filter(club=self.club_id, player__in=player_ids):
            self.strengths[row.player_id] = Strength(row.rating, row.experience)
            self.wins[row.player_id], self.losses[row.player_id] = row.wins, row.losses

    def play(self, played: Played) -> None:
        winner, loser, strengths = played.winner, played.loser, self.strengths
        strengths[winner], strengths[loser] = after_match(
            strengths[winner], strengths[loser], played.length, played.credit
        )
        self.wins[winner] += 1
        self.losses[loser] += 1
        self.latest[winner] = self.latest[loser] = played.at or played.day

    def save(self) -> None:
        rows = [
            ClubRating(
                club_id=self.club_id,
                player_id=pk,
                rating=self.strengths[pk].rating,
                experience=self.strengths[pk].experience,
                wins=self.wins[pk],
                losses=self.losses[pk],
                played_at=when if isinstance(when, datetime) else start_of(when),
            )
            for pk, when in self.latest.items()
        ]
        ClubRating.objects.bulk_create(
            rows, BATCH, update_conflicts=True, unique_fields=["club", "player"], update_fields=FIGURES
        )
