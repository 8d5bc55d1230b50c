"""Whoever plays at a club becomes a member, and whoever is typed in gets a keeper. Callers check rights."""

from collections.abc import Iterable

from players.models import Player
from players.services import create_many_unregistered
from tournaments.clubs.models import Custody, Member

BATCH = 500


def create_records(names: Iterable[str], club_id: int | None, organiser_id: int | None) -> list[Player]:
    """Players with no account, in the order given."""
    players = create_many_unregistered(names)
    Custody.objects.bulk_create(
        Custody(player=player, club_id=club_id, organiser_id=organiser_id) for player in players
    )
    return players


def enrol(club_id: int, players: Iterable[Player], organiser_id: int | None) -> None:
    """The organiser's own people pass to the club, so that its other directors can look after them."""
    people = sorted(
        {each.pk for each in players if each.is_unregistered or (each.user_id and not each.is_guest)}
    )
    for start in range(0, len(people), BATCH):
        some = people[start : start + BATCH]
        Member.objects.bulk_create(
            [Member(club_id=club_id, player_id=pk) for pk in some], ignore_conflicts=True
        )
        Member.objects.filter(club=club_id, player__in=some, active=False).update(active=True)
        if organiser_id is not None:
            Custody.objects.filter(player__in=some, club=None, organiser=organiser_id).update(club=club_id)
