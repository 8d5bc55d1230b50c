"""A board's result, its correction and its table."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Board, Pairing, Play, Result
from tournaments.brackets.selectors.boards import boards_of
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.sittings import Key
from tournaments.brackets.services.entries import proxies, seating
from tournaments.brackets.services.locking import Edit, checked_reason, lock_event
from tournaments.brackets.services.results import corrections, revisions
from tournaments.brackets.services.results.corrections import Preview
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.scheduling import calling
from tournaments.brackets.services.teams import encounters, line_ups, undoing
from tournaments.core.refusals import Conflict, Forbidden, Missing, invalid
from tournaments.matches.models import Match
from tournaments.matches.services import directing


def record(actor: User, pairing: Pairing, number: int, outcome: Outcome, reason: str = "") -> Pairing:
    """A director enters any result. A player or their captain can enter a loss, which needs no confirming."""
    with lock_event(pairing.tournament_id, actor) as edit:
        if edit.role is None and not edit.pairing(pairing).seats_user(actor):
            raise Forbidden(_("Only the two teams or the director can enter a board's result."))
        pairing = line_ups.open_encounter(edit, pairing)
        board = _numbered(encounters.lay_out(edit, pairing, fill=edit.role is not None), number)
        if board.decided_at is not None:
            raise Conflict(_("That board already has a result. The director can correct it."), "decided")
        if outcome.kind == Result.Kind.ANNULLED:
            raise invalid("kind", _("Only a result that has been entered can be annulled."))
        outcome = revisions.checked_match(pairing, outcome)
        if edit.role is None:
            _require_loser(edit, pairing, board, outcome)
        _end_match(board, outcome)
        encounters.decide_board(edit, pairing, board, outcome, reason)
        encounters.follow(edit, pairing)
        return pairing


def preview(
    actor: User, pairing: Pairing, number: int, outcome: Outcome, keep_draw: bool | None = None
) -> Preview:
    with transaction.atomic():
        with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
            edit.is_trial = True
            shown = _correct(edit, pairing, number, outcome, "", keep_draw)
        transaction.set_rollback(True)
    return shown


def correct(
    actor: User,
    pairing: Pairing,
    number: int,
    outcome: Outcome,
    reason: str,
    token: str = "",
    keep_draw: bool | None = None,
) -> Preview:
    """If that changes the encounter's result, the rest follows as from any correction."""
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        if not checked_reason(reason):
            raise invalid("reason", _("Say why the result is being corrected."))
        return corrections.confirmed(_correct(edit, pairing, number, outcome, reason, keep_draw), token)


def set_table(actor: User, pairing: Pairing, number: int, table: int | None) -> Pairing:
    """A match that is at that table changes places with this board. None asks for the lowest free table."""
    festival = pairing.tournament.festival_id
    with calling.in_room(festival), lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        calling.require_same_room(edit, festival)
        pairing = line_ups.open_encounter(edit, pairing)
        board = _numbered(boards_of(pairing), number)
        if board.decided_at or not board.opened_at or board.play != Play.BOARD:
            raise Conflict(_("That board is not waiting to be played at a table."), "not_ready")
        if table is not None:
            calling.require_free(edit, Key(pairing.pk, board.pk))
        calling.make_way(edit, Key(pairing.pk, board.pk), table, board.table)
        board.table, board.wait = table, None
        board.save()
        if table:
            calling.log_table(edit, board)
        edit.changed = True
        edit.wake()
        return pairing


def _numbered(boards: Sequence[Board], number: int) -> Board:
    board = next((each for each in boards if each.number == number), None)
    if board is None:
        raise Missing(_("This encounter has no such board."))
    return board


def _require_loser(edit: Edit, pairing: Pairing, board: Board, outcome: Outcome) -> None:
    if not edit.tournament.player_reports:
        raise Forbidden(_("In this event, give your result to the director."))
    if not board.is_named:
        raise Conflict(_("Both line-ups must be in first."), "not_ready")
    if board.play != Play.BOARD:
        raise Conflict(_("This match is played on the site, so its result comes by itself."), "hosted")
    assert edit.actor is not None
    for entry, player in zip(pairing.entries, board.players, strict=True):
        is_theirs = player.user_id == edit.actor.pk or edit.is_holder_of(entry)
        if is_theirs and outcome.kind == Result.Kind.PLAYED and outcome.winner != entry.pk:
            proxies.take_as_accepted(edit, entry)
            return
    raise Forbidden(_("The loser of the board, or their captain, enters its result. So can the director."))


def _end_match(board: Board, outcome: Outcome) -> None:
    if board.match_id is not None:
        seat = None if outcome.winner is None else board.entry_ids.index(outcome.winner)
        board.match = directing.rule(board.match_id, seat)
        if board.match.ending != Match.Ending.RULING:
            raise Conflict(_("The match has just ended by itself, and its result stands."), "decided")


def _correct(
    edit: Edit, pairing: Pairing, number: int, outcome: Outcome, reason: str, keep_draw: bool | None
) -> Preview:
    line_ups.require_teams(edit)
    seating.live_sheet(edit)
    pairing = edit.pairing(pairing)
    boards = boards_of(pairing)
    board = _numbered(boards, number)
    if board.decided_at is None:
        raise Conflict(_("That board has no result to correct."), "no_result")
    outcome, was = revisions.checked_match(pairing, outcome), encounters.told(board)
    if outcome == encounters.outcome_on(board):
        raise Conflict(_("That is the result already."), "unchanged")
    is_ruled = not pairing.is_open and (pairing.walkover and len(boards) < edit.tournament.boards)
    encounters.revise_board(edit, pairing, board, outcome)
    what = "board.annulled" if outcome.kind == Result.Kind.ANNULLED else "board.corrected"
    summary = edit.log(what, reason, pairing, board=number, was=was, now=encounters.told(board)).text
    boards = _without_needless_decider(edit, pairing, boards)

    total, done = encounters.added_up(edit, pairing, boards), Preview(summary, [], "none")
    if pairing.result_id is not None and not is_ruled and total != revisions.outcome_of(pairing):
        done = corrections.apply(
            edit, pairing, total or Outcome(Result.Kind.ANNULLED), reason, False, keep_draw, by_boards=True
        )
        done = replace(done, summary=summary, warnings=[done.summary, *done.warnings])
        pairing = edit.pairing(pairing)
    if pairing.is_open:
        encounters.follow(edit, pairing, reason)
    else:
        undoing.stop(pairing)
    return done


def _without_needless_decider(edit: Edit, pairing: Pairing, boards: list[Board]) -> list[Board]:
    regular, decider = boards[: edit.tournament.boards], boards[edit.tournament.boards :]
    is_level = all(board.decided_at for board in regular) and not encounters.added_up(edit, pairing, regular)
    if is_level or not decider:
        return boards
    undoing.remove(decider)
    edit.log("board.no_decider", pairing=pairing)
    return regular
