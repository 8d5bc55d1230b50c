"""The club, season and festival that an event is part of."""

from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries import people
from tournaments.core.refusals import Forbidden, invalid
from tournaments.formats.settings import MAX_FIELD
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


def follow_club(actor: User, old: Tournament, new: Tournament) -> None:
    """An event that changes club takes its players and its rated results along."""
    if old.club_id == new.club_id:
        return
    entries = new.entries.filter(awaits_approval=False).select_related("player")
    people.enrol(new, (entry.player for entry in entries), actor)
    if new.status != Tournament.Status.OPEN:
        ratings.move_to_club(new.get_absolute_url(), new.club_id)


def settle_tables(tournament: Tournament) -> None:
    """Tables that are allotted to an event are in its festival's room, and no other event's."""
    festival = tournament.festival
    if festival is None:
        tournament.first_table = None
    if festival is None or tournament.first_table is None or tournament.status == Tournament.Status.FINISHED:
        return
    if (own := tournament.own_tables) is None:
        raise invalid("tables", _("Say how many tables the event has, counting from its first."))
    if own[-1] > (most := festival.tables or MAX_FIELD):
        raise invalid(
            "first_table", _("The festival's tables are numbered from 1 to %(most)s.") % {"most": most}
        )
    for other in festival.events.exclude(pk=tournament.pk).exclude(status=Tournament.Status.FINISHED):
        if shared := set(own).intersection(other.own_tables or ()):
            detail = _("Table %(table)s is allotted to %(event)s.")
            raise invalid("first_table", detail % {"table": min(shared), "event": other})


def follow_festival(old: Tournament, new: Tournament) -> None:
    """Nothing in the room that an event has left can hold it up."""
    if old.festival_id != new.festival_id:
        new.pairings.filter(wait__isnull=False).update(wait=None)
