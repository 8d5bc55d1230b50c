"""Writes to the ledger. Lock a tournament before calling here, never after."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from players.models import Player
from tournaments.clubs.models import Club
from tournaments.ratings.models import Change, Ledger, Rating, Result
from tournaments.ratings.selectors import can_be_rated, standing_results
from tournaments.ratings.services import clubs
from tournaments.ratings.services.replay import Replay


def record(
    key: str,
    winner: Player,
    loser: Player,
    length: int,
    at: datetime,
    label: str = "",
    link: str = "",
    credit: float = 1,
    club_id: int | None = None,
) -> None:
    """Make this the result that stands under `key`. Saying the same again costs one read.

    A correction between the same two players keeps the first result's place in time: it changes
    who won, not when they played. A match that involves a bot or a guest is left unrated.
    """
    if not can_be_rated(winner, loser):
        retract(key)
        return
    facts = (winner.pk, loser.pk, length)
    if _says(_standing(key), facts):
        return
    with transaction.atomic():
        ledger = _lock()
        old = _standing(key)
        if _says(old, facts):
            return
        if old and {old.winner_id, old.loser_id} == {winner.pk, loser.pk}:
            at, place = old.at, old.place
        else:
            place = ledger.places = ledger.places + 1
        _note_change(ledger)
        if old:
            _withdraw(old)
            if old.place != place:
                Replay.from_result(old).save()
        new = Result.objects.create(
            key=key,
            winner=winner,
            loser=loser,
            length=length,
            at=at,
            place=place,
            label=label,
            link=link,
            credit=credit,
            club_id=club_id,
        )
        Replay.from_result(new).save()
        if old:
            clubs.replay([old.club_id, club_id])
        else:
            clubs.add(new)


def retract(key: str) -> None:
    """Stop counting the result under `key`, if one stands."""
    if _standing(key) is None:
        return
    with transaction.atomic():
        ledger = _lock()
        if old := _standing(key):
            _note_change(ledger)
            _withdraw(old)
            Replay.from_result(old).save()
            clubs.replay([old.club_id])


@transaction.atomic
def move_to_club(link: str, club_id: int | None) -> None:
    """The event at this address has joined a club or left one, and its results go with it."""
    lock_for_change()
    results = Result.objects.filter(link=link)
    before = set(results.values_list("club", flat=True))
    results.update(club=club_id)
    clubs.replay([*before, club_id] if before else [])


@transaction.atomic
def replay_club(club_id: int) -> None:
    lock_for_change()
    clubs.replay([club_id])


def reassign(keys: Collection[str], old: Player, new: Player) -> None:
    """Part of undoing a merge, which holds the lock and replays afterwards."""
    for side in ("winner", "loser"):
        Result.objects.filter(key__in=keys, **{side: old}).update(**{side: new})


def lock_for_change() -> None:
    """Inside a transaction, before any other change to what ratings rest on."""
    _note_change(_lock())


@transaction.atomic
def replay_all() -> int:
    """Work every figure out again from the results alone. Returns how many players' figures differed."""
    lock_for_change()
    before = _figures()
    Change.objects.all().delete()
    Rating.objects.all().delete()
    Replay.from_the_start().save()
    clubs.replay(Club.objects.values_list("pk", flat=True))
    return len({row[0] for row in before ^ _figures()})


def _lock() -> Ledger:
    return Ledger.objects.select_for_update().get_or_create(pk=1)[0]


def _note_change(ledger: Ledger) -> None:
    ledger.revision += 1
    ledger.save()


def _standing(key: str) -> Result | None:
    return standing_results().filter(key=key).first()


def _says(result: Result | None, facts: tuple[int, int, int]) -> bool:
    return result is not None and (result.winner_id, result.loser_id, result.length) == facts


def _withdraw(result: Result) -> None:
    result.withdrawn_at = timezone.now()
    result.save(update_fields=["withdrawn_at"])
    result.changes.all().delete()


def _figures() -> set[tuple[int, float, int, int, int]]:
    return set(Rating.objects.values_list("player", "rating", "experience", "wins", "losses"))
