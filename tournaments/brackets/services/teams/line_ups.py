"""A captain names who plays. Neither team sees the other's line-up until both are in."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.models import Player, User
from tournaments.brackets.models import Board, Entry, Pairing, Sides
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.phrases import person
from tournaments.brackets.services.results.recording import open_pairing
from tournaments.brackets.services.results.revisions import seat_of
from tournaments.brackets.services.teams import encounters
from tournaments.core.refusals import Conflict, Forbidden, invalid
from tournaments.formats.line_ups import players_needed
from tournaments.matches.services import directing


def name(actor: User, pairing: Pairing, entry_id: int, players: Sequence[Player]) -> Pairing:
    """From the first board down. Once both are in, only the organiser changes a board, until it begins."""
    with lock_event(pairing.tournament_id, actor) as edit:
        pairing = open_encounter(edit, pairing)
        entry = pairing.entries[seat_of(pairing, entry_id, "entry")]
        if edit.role is not Role.OWNER and not edit.is_holder_of(entry):
            raise Forbidden(_("Only the team's captain or the event's organiser can name its line-up."))
        _check(edit, entry, players)
        boards = encounters.lay_out(edit, pairing)
        if edit.role is not Role.OWNER and boards[0].is_named:
            raise Conflict(_("Both line-ups are in. Ask the director for a change."), "too_late")
        changing = [
            board
            for board in boards
            if board.player_of(entry.pk) != encounters.player_on(edit, pairing, board, entry, players)
        ]
        for board in changing:
            _free(board)
        encounters.seat_players(edit, pairing, changing, entry, players)
        if changing:
            edit.log("line_up", pairing=pairing, entry=entry)
            _open_if_complete(edit, pairing, boards)
        return pairing


def name_by_id(actor: User, pairing: Pairing, entry_id: int, chosen: Sequence[str]) -> Pairing:
    """As a form sends it. What is no member's id counts as a board left empty."""
    members = {str(each.pk): each for entry in pairing.entries for each in entry.player.people}
    return name(actor, pairing, entry_id, [members[pk] for pk in chosen if pk in members])


def use_squad_order(actor: User, pairing: Pairing) -> Pairing:
    """Stop waiting for a captain."""
    with lock_event(pairing.tournament_id, actor, Role.ASSISTANT) as edit:
        pairing = open_encounter(edit, pairing)
        if encounters.lay_out(edit, pairing)[0].is_named:
            raise Conflict(_("Both line-ups are already in."), "unchanged")
        _open_if_complete(edit, pairing, encounters.lay_out(edit, pairing, fill=True))
        return pairing


def open_encounter(edit: Edit, pairing: Pairing) -> Pairing:
    require_teams(edit)
    return open_pairing(edit, pairing)


def require_teams(edit: Edit) -> None:
    if edit.tournament.sides != Sides.TEAM:
        raise Conflict(_("Only a pairing of two teams has boards."), "not_teams")


def _check(edit: Edit, entry: Entry, players: Sequence[Player]) -> None:
    squad = entry.player.people
    needed = players_needed(edit.tournament.boards, len(squad))
    if len(players) != needed or len(set(players)) != needed:
        detail = ngettext("Name %(count)s player.", "Name %(count)s different players.", needed)
        raise invalid("players", detail % {"count": needed})
    for player in players:
        if player not in squad:
            detail = _("%(player)s is not in the squad of %(team)s.")
            raise invalid("players", detail % {"player": player, "team": entry})


def _free(board: Board) -> None:
    if board.decided_at or (board.match_id and directing.void(board.match_id).started_at):
        detail = _("Board %(number)s has begun, so its players cannot change.")
        raise Conflict(detail % {"number": board.number}, "playing")
    board.match = board.table = board.wait = board.opened_at = None


def _open_if_complete(edit: Edit, pairing: Pairing, boards: Sequence[Board]) -> None:
    if boards[0].is_named:
        first, second = (
            [person(pk) for pk in dict.fromkeys(ids)]
            for ids in ([board.player0_id for board in boards], [board.player1_id for board in boards])
        )
        edit.log("line_up.both", pairing=pairing, first=first, second=second)
        encounters.follow(edit, pairing)
