"""Who a typed name is, and what entering an event makes of them at its club."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.people import people_entered
from tournaments.brackets.selectors.qualifiers import qualifying_stage
from tournaments.clubs.selectors.members import called, circle
from tournaments.clubs.services import enrolling
from tournaments.core.folding import fold
from tournaments.core.refusals import Conflict


def recognised(tournament: Tournament, names: Sequence[str]) -> list[Player | None]:
    """Whom each name means, of those who are not in the event yet or who may go into its qualifiers again.

    It can mean a member of the club, or someone who plays at the festival. Elsewhere it is someone new.
    """
    stage = qualifying_stage(tournament) if names else None
    if not names or not (tournament.club_id or tournament.festival_id or stage):
        return [None] * len(names)
    among = circle(tournament.club, tournament.owner_id) if tournament.club else _in_the_room(tournament)
    members = called(among, set(map(fold, names)))
    entered = dict(tournament.entries.exclude(status=Entry.Status.WITHDRAWN).values_list("pk", "player"))
    taken = set(entered.values()) - {entered.get(seat or 0) for seat in (stage.seats if stage else ())}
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


def _in_the_room(tournament: Tournament) -> QuerySet[Player]:
    events = tournament.festival.events.all() if tournament.festival else [tournament]
    return people_entered(Entry.objects.filter(tournament__in=events)).exclude(username__startswith="closed-")


def create(tournament: Tournament, names: Iterable[str]) -> list[Player]:
    return enrolling.create_records(names, tournament.club_id, tournament.owner_id)


def enrol(tournament: Tournament, players: Iterable[Player], by: User | None) -> None:
    """Only whoever acts can give their own records to the club. An event can be handed to anyone."""
    if tournament.club_id is not None:
        persons = (person for each in players for person in each.people)
        enrolling.enrol(tournament.club_id, persons, by.pk if by else None)
