"""Whom a director is likely to enter next."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from players.models import SIDES, Player, User
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.roles import events_owned
from tournaments.clubs.selectors import members_of


def expected(user: User, tournament: Tournament) -> QuerySet[Player]:
    """The club's members, or else the organiser's regulars, by name. Each has `came_last_time`.

    Those who are in the event are left out, unless they have withdrawn or have yet to check in.
    """
    events = tournament.club.events.all() if tournament.club else events_owned(user)
    if tournament.club:
        people = Player.objects.filter(pk__in=members_of(tournament.club).values("player"))
    else:
        people = Player.objects.filter(pk__in=Entry.objects.filter(tournament__in=events).values("player"))
    here = tournament.entries.exclude(status=Entry.Status.WITHDRAWN)
    if tournament.check_in and tournament.status == Tournament.Status.OPEN:
        here = here.exclude(status=Entry.Status.ENTERED, checked_in=False)
    last = events.exclude(pk=tournament.pk).exclude(started_at=None).order_by("-started_at").first()
    left_out = Q(pk__in=here.values("player")) | Q(username__startswith="closed-") | SIDES
    return (
        people.filter(bot_level="")
        .exclude(left_out)
        .annotate(came_last_time=Exists(Entry.objects.filter(tournament=last, player=OuterRef("pk"))))
        .order_by("-came_last_time", "folded", "pk")
    )
