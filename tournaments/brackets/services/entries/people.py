"""Who a typed name is, and what entering an event makes of them at its club."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from players.models import Player
from tournaments.brackets.models import Entry, Tournament
from tournaments.clubs.selectors.members import called, circle
from tournaments.clubs.services import enrolling
from tournaments.core.folding import fold
from tournaments.core.refusals import Conflict


def recognised(tournament: Tournament, names: Sequence[str]) -> list[Player | None]:
    """At a club, the member of each name who is not in the event yet. Elsewhere a name is someone new."""
    if not names or tournament.club is None:
        return [None] * len(names)
    members = called(circle(tournament.club, tournament.owner_id), set(map(fold, names)))
    taken = set(tournament.entries.exclude(status=Entry.Status.WITHDRAWN).values_list("player", flat=True))
    found: list[Player | None] = []
    for name in names:
        free = [player for player in members.get(fold(name), ()) if player.pk not in taken]
        if len(free) > 1:
            detail = _("“%(name)s” could be any of %(usernames)s. Give the username of the one you mean.")
            usernames = ", ".join(player.username for player in free)
            raise Conflict(detail % {"name": name, "usernames": usernames}, "namesakes")
        found.append(free[0] if free else None)
        taken.update(player.pk for player in free)
    return found


def create(tournament: Tournament, names: Iterable[str]) -> list[Player]:
    return enrolling.create_records(names, tournament.club_id, tournament.owner_id)


def enrol(tournament: Tournament, players: Iterable[Player]) -> None:
    if tournament.club_id is not None:
        enrolling.enrol(
            tournament.club_id, (person for each in players for person in each.people), tournament.owner_id
        )
