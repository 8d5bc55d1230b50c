"""Where and how a pairing is played."""

from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Pairing, Play
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.sittings import Key
from tournaments.brackets.services.locking import lock_event
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.results.recording import open_pairing
from tournaments.brackets.services.scheduling import calling, hosting
from tournaments.brackets.services.teams import encounters, undoing
from tournaments.core.refusals import Conflict, invalid


def begin(actor: User, pairing: Pairing) -> Pairing:
    """Note that the players have sat down, so that no late entry or correction moves them unasked."""
    festival = pairing.tournament.festival_id
    with calling.in_room(festival), lock_event(pairing.tournament_id, actor, Role.ASSISTANT) as edit:
        calling.require_same_room(edit, festival)
        pairing = _at_board(open_pairing(edit, pairing))
        if pairing.table is None and calling.goes_by_people(edit.tournament, pairing.stage):
            calling.require_free(edit, Key(pairing.pk))
        if pairing.status != Pairing.Status.PLAYING:
            pairing.status = Pairing.Status.PLAYING
            pairing.save(update_fields=["status"])
            edit.log("begin", pairing=pairing)
        return pairing


def set_table(actor: User, pairing: Pairing, table: int | None) -> Pairing:
    """A pairing that is at that table changes places with this one. None asks for the lowest free table."""
    festival = pairing.tournament.festival_id
    with calling.in_room(festival), lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        calling.require_same_room(edit, festival)
        pairing = _at_board(open_pairing(edit, pairing))
        if pairing.is_encounter:
            raise Conflict(_("Each board of an encounter has its own table."), "by_boards")
        if table is not None and calling.goes_by_people(edit.tournament, pairing.stage):
            calling.require_free(edit, Key(pairing.pk))
        calling.make_way(edit, Key(pairing.pk), table, pairing.table)
        pairing.table, pairing.untold = table, True
        pairing.save(update_fields=["table", "untold"])
        edit.log("table" if table else "table.next", pairing=pairing, table=table)
        edit.wake()
        return pairing


def switch_play(actor: User, pairing: Pairing, play: str, reason: str = "") -> Pairing:
    """Play one pairing the other way. A hosted match that is moved to a board is voided."""
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        if play not in Play.values:
            raise invalid("play", _("Choose 'hosted' or 'board'."))
        hosting.take_in(edit)
        encounters.take_in(edit)
        pairing = edit.pairing(pairing)
        if pairing.status not in (Pairing.Status.WAITING, *Pairing.OPEN):
            raise Conflict(_("That pairing is already decided."), "decided")
        for entry in pairing.entries:
            if play == Play.HOSTED and not hosting.can_play_online(entry.player):
                raise Conflict(
                    _("%(entry)s has no account, and so cannot play online.") % {"entry": entry}, "no_account"
                )
        if pairing.is_open and play != pairing.play:
            hosting.void_match(pairing)
            undoing.unopen(pairing)
            revisions.supersede_reports(pairing)
            revisions.unopen(pairing)
            if not pairing.boards.begun().exists():
                pairing.status = Pairing.Status.READY
        pairing.play, pairing.switched = play, True
        pairing.save()
        edit.log(f"switch.{play}", reason, pairing)
        edit.wake()
        return pairing


def _at_board(pairing: Pairing) -> Pairing:
    if pairing.play != Play.BOARD:
        raise Conflict(_("This match is played on the site, not at a table."), "hosted")
    return pairing
