"""Works ratings out from one point of the ledger onwards.

A result changes its two players, then whoever they meet later, and so on. Only those results are
worked again, so an ordinary new result, which has nothing after it, costs the same however long
the ledger is. The caller holds the ledger's lock.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple, Self

from django.db.models import QuerySet

from players.models import Player
from tournaments.core import channels, live
from tournaments.formats.ratings import Strength, after_match
from tournaments.ratings.models import Change, Rating, Result
from tournaments.ratings.selectors import history, standing_results

BATCH = 500


class Row(NamedTuple):
    id: int
    winner: int
    loser: int
    length: int
    credit: float
    at: datetime
    place: int


class Career(NamedTuple):
    strength: Strength = Strength()
    wins: int = 0
    losses: int = 0
    played_at: datetime | None = None

    @property
    def figures(self) -> dict[str, float]:
        strength = {"rating": self.strength.rating, "experience": self.strength.experience}
        return strength | {"wins": self.wins, "losses": self.losses}


class Replay:
    def __init__(self) -> None:
        self.careers: dict[int, Career] = {}  # of each player reached so far
        self.changes: list[Change] = []

    @classmethod
    def from_the_start(cls) -> Self:
        replay = cls()
        for row in _rows(standing_results()):
            replay._play(row)
        return replay

    @classmethod
    def from_result(cls, result: Result, others: Iterable[int] = ()) -> Self:
        """After `result` was added or withdrawn, and any change from there on to the results of `others`."""
        replay = cls()
        replay.careers = {
            each: _career_before(each, result) for each in (result.winner_id, result.loser_id, *others)
        }
        later = standing_results().filter(at__gte=result.at).exclude(at=result.at, place__lt=result.place)
        for row in _rows(later):
            if row.winner in replay.careers or row.loser in replay.careers:
                for newly_reached in {row.winner, row.loser} - replay.careers.keys():
                    replay.careers[newly_reached] = _career_before(newly_reached, row)
                replay._play(row)
        return replay

    def _play(self, row: Row) -> None:
        winner, loser = self.careers.get(row.winner, Career()), self.careers.get(row.loser, Career())
        risen, fallen = after_match(winner.strength, loser.strength, row.length, row.credit)
        self.careers[row.winner] = Career(risen, winner.wins + 1, winner.losses, row.at)
        self.careers[row.loser] = Career(fallen, loser.wins, loser.losses + 1, row.at)
        self.changes += [
            Change(
                result_id=row.id,
                player_id=player,
                opponent_id=opponent,
                won=player == row.winner,
                before=before.strength.rating,
                at=row.at,
                place=row.place,
                **self.careers[player].figures,
            )
            for player, opponent, before in ((row.winner, row.loser, winner), (row.loser, row.winner, loser))
        ]

    def save(self) -> None:
        figures = list(Career().figures)
        Change.objects.bulk_create(
            self.changes,
            batch_size=BATCH,
            update_conflicts=True,
            unique_fields=["player", "at", "place"],
            update_fields=[*figures, "before"],
        )
        Rating.objects.bulk_create(
            [
                Rating(player_id=player, played_at=career.played_at, **career.figures)
                for player, career in self.careers.items()
                if career.played_at
            ],
            batch_size=BATCH,
            update_conflicts=True,
            unique_fields=["player"],
            update_fields=[*figures, "played_at"],
        )
        if unrated := [player for player, career in self.careers.items() if not career.played_at]:
            Rating.objects.filter(player__in=unrated).delete()
        for player in Player.objects.only("username").in_bulk(self.careers).values():
            live.publish(channels.of_player(player.username), {"type": "changed"})
        live.publish(channels.RATINGS, {"type": "changed"})


def _rows(results: QuerySet[Result]) -> Iterator[Row]:
    return map(Row._make, results.order_by("at", "place").values_list(*Row._fields))


def _career_before(player_id: int, point: Result | Row) -> Career:
    last = history(player_id).filter(at__lte=point.at).exclude(at=point.at, place__gte=point.place).first()
    if last is None:
        return Career()
    return Career(Strength(last.rating, last.experience), last.wins, last.losses, last.at)
