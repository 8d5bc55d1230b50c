"""A club's directors ban from its events, and an administrator from all. Entries already made stand."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.models import Ban
from tournaments.brackets.services.locking import checked_reason
from tournaments.clubs.models import Club
from tournaments.core.refusals import Forbidden, invalid


def kept_by(actor: User) -> QuerySet[Ban]:
    found = Ban.objects.in_force().select_related("player", "club")
    return found if actor.is_superuser else found.filter(club__in=Club.objects.directed_by(actor))


@transaction.atomic
def ban(
    actor: User, player: Player, club: Club | None = None, until: date | None = None, reason: str = ""
) -> Ban:
    """Takes the place of any earlier ban of that player from that club."""
    _require_keeper(actor, club)
    if player.is_bot or player.is_guest or player.is_closed:
        raise invalid("player", _("A bot, a guest or a closed account cannot be banned."))
    if until is not None and until < timezone.localdate():
        raise invalid("until", _("The ban's last day has already passed."))
    Ban.objects.filter(player=player, club=club).delete()
    return Ban.objects.create(player=player, club=club, until=until, reason=checked_reason(reason), by=actor)


def lift(actor: User, ban: Ban) -> None:
    _require_keeper(actor, ban.club)
    ban.delete()


def forget(player: Player) -> None:
    """As their account closes."""
    player.bans.all().delete()
    player.event_invitations.all().delete()


def _require_keeper(actor: User, club: Club | None) -> None:
    if club is None and not actor.is_superuser:
        raise Forbidden(_("Only an administrator can ban from the whole site. Name your club."))
    if club is not None and not club.is_directed_by(actor):
        raise Forbidden(_("Only a director of the club can do that."))
