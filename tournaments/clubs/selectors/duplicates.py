"""Pairs of records that are likely to be one person."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from players.journal import have_met
from players.models import Player, User
from tournaments.clubs.likeness import Likeness
from tournaments.clubs.models import Distinction, Member
from tournaments.clubs.selectors.custody import known_to

SHOWN = 20
#: Pairs that are checked against the database in one request.
MOST_CHECKED = 200


class Duplicate(NamedTuple):
    record: Player  # has no account
    into: Player  # the account, or else the older record


def likely_duplicates(user: User) -> list[Duplicate]:
    """Never two who have met, who have different federation numbers, or whom someone has told apart."""
    checked = (pair for pair in islice(_alike(user), MOST_CHECKED) if not have_met(*pair))
    return list(islice(checked, SHOWN))


def _alike(user: User) -> Iterator[Duplicate]:
    people = list(known_to(user).select_related("custody").order_by("-pk"))
    likeness = Likeness((player, player.name) for player in people)
    apart = set(Distinction.objects.filter(one__in=known_to(user)).values_list("one", "other"))
    numbered = Member.objects.filter(player__in=known_to(user)).exclude(number="")
    numbers = dict(numbered.values_list("player", "number"))
    for record in (player for player in people if player.user_id is None):
        for other in likeness.like(record.name):
            pair = (min(record.pk, other.pk), max(record.pk, other.pk))
            is_after = other.user_id is not None or (other.pk < record.pk and _share_a_keeper(record, other))
            if is_after and pair not in apart and len({numbers[pk] for pk in pair if pk in numbers}) < 2:
                yield Duplicate(record, other)


def _share_a_keeper(one: Player, other: Player) -> bool:
    """Two clubs may each have an Ann Lee, though one person directs both."""
    first, second = one.custody, other.custody
    if first.club_id and second.club_id:
        return first.club_id == second.club_id
    return first.organiser_id == second.organiser_id
