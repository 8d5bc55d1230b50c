"""The club, season and festival that an event is part of."""

from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries import people
from tournaments.core.refusals import Forbidden, invalid
from tournaments.ratings import services as ratings

HOMES = ("season", "club", "festival")


def settle(tournament: Tournament) -> None:
    """An event of a season is an event of that season's club."""
    season = tournament.season
    if season is None:
        return
    if tournament.club_id not in (None, season.club_id):
        reason = _("%(season)s is a season of %(club)s, so its events are that club's.")
        raise invalid("season", reason % {"season": season, "club": season.club})
    tournament.club = season.club


def check_rights(actor: User, old: Tournament, new: Tournament) -> None:
    for name in HOMES:
        home = getattr(new, name)
        if home not in (None, getattr(old, name)) and not home.is_directed_by(actor):
            raise Forbidden(_("Only a director of %(name)s can add an event to it.") % {"name": home})


def follow_club(old: Tournament, new: Tournament) -> None:
    """An event that changes club takes its players and its rated results along."""
    if old.club_id == new.club_id:
        return
    entries = new.entries.filter(awaits_approval=False).select_related("player")
    people.enrol(new, (entry.player for entry in entries))
    if new.status != Tournament.Status.OPEN:
        ratings.move_to_club(new.get_absolute_url(), new.club_id)
