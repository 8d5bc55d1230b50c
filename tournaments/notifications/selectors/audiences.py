"""The accounts that something concerns."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from players.models import SideMember, User
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.people import people_of
from tournaments.clubs.models import Club
from tournaments.notifications.models.messages import Audience


def accounts_by_entry(entry_ids: Iterable[int | None]) -> dict[int, set[int]]:
    entries = Entry.objects.filter(pk__in=set(entry_ids)).select_related("player")
    return {
        entry: {person.user_id for person in people if person.user_id}
        for entry, people in people_of(entries).items()
    }


def accounts_of(entry_ids: Iterable[int | None]) -> set[int]:
    return set().union(*accounts_by_entry(entry_ids).values())


def organisers_of(tournament: Tournament) -> set[int]:
    found = {tournament.owner_id} if tournament.owner_id else set()
    if tournament.club_id:
        found |= {
            user.pk for user in User.objects.filter(directed_clubs=tournament.club_id) if user.may_organise
        }
    return found


def directors_of(tournament: Tournament) -> set[int]:
    return organisers_of(tournament) | set(tournament.assistants.values_list("pk", flat=True))


def events_of(audience: Audience) -> QuerySet[Tournament]:
    """Of a festival or a club, only those that are not over."""
    if isinstance(audience, Tournament):
        return Tournament.objects.filter(pk=audience.pk)
    return audience.events.exclude(status=Tournament.Status.FINISHED)


def everyone_in(audience: Audience) -> QuerySet[User]:
    """Those who have a place or wait for one. For a club, its members too."""
    events = audience.events.all() if not isinstance(audience, Tournament | Club) else events_of(audience)
    entries = Entry.objects.filter(
        tournament__in=events, status__in=(Entry.Status.ENTERED, Entry.Status.WAITING)
    )
    players = entries.values("player")
    sides = SideMember.objects.filter(side__in=players).values("person")
    chosen = Q(player__in=players) | Q(player__in=sides)
    if isinstance(audience, Club):
        chosen |= Q(player__in=audience.members.filter(active=True).values("player"))
    return User.objects.filter(chosen)
