"""Tables that are kept out of turn: for streaming, or for a player who cannot move about."""

from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.core.refusals import Conflict, Missing, invalid
from tournaments.festivals.models import Festival, Reservation
from tournaments.festivals.services.room import changing
from tournaments.formats.settings import MAX_FIELD


def reserve(actor: User, festival: Festival, table: int, player: Player | None = None) -> Reservation:
    """With no player, only a director moves a match there. One that is at the table now finishes."""
    with changing(actor, festival) as change:
        reservations, most = change.festival.reservations, change.festival.tables or MAX_FIELD
        if not 1 <= table <= most:
            raise invalid("table", _("The tables are numbered from 1 to %(most)s.") % {"most": most})
        if player is not None and (player.is_bot or player.is_guest or player.is_closed):
            raise invalid("player", _("A bot, a guest or a closed account needs no table."))
        if reservations.filter(table=table).exists():
            raise Conflict(_("Table %(table)s is already reserved.") % {"table": table}, "reserved")
        if player is not None and reservations.filter(player=player).exists():
            raise Conflict(_("%(player)s already has a table.") % {"player": player}, "reserved")
        change.log("room.reserved", table=table)
        return reservations.create(table=table, player=player)


def release(actor: User, festival: Festival, table: int) -> None:
    with changing(actor, festival) as change:
        if table > MAX_FIELD or not change.festival.reservations.filter(table=table).delete()[0]:
            raise Missing(_("That table is not reserved."))
        change.log("room.released", table=table)


def forget(player: Player) -> None:
    """As their account closes. The table is given out with the next call."""
    Reservation.objects.filter(player=player).delete()
