"""An encounter follows from its boards: they open with it, and it is decided when they all are."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone

from players.models import Player
from tournaments.brackets.models import Board, Entry, Pairing, Play, Result, Sides
from tournaments.brackets.models.tournaments import DEFAULT_PATIENCE
from tournaments.brackets.selectors import boards as selectors
from tournaments.brackets.selectors.proxies import board_is_disowned
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.locking import Edit
from tournaments.brackets.services.phrases import Phrase, person
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.scheduling import hosting
from tournaments.brackets.services.teams.undoing import rating_key
from tournaments.formats.line_ups import on_boards
from tournaments.matches.models import Match
from tournaments.matches.services import directing
from tournaments.ratings import services as ratings

_WITH_TEAMS = ("stage", "entry0__player", "entry1__player")


def lay_out(edit: Edit, pairing: Pairing, fill: bool = False) -> list[Board]:
    """An open encounter's boards, made if need be. `fill` gives a team with no line-up its squad's order."""
    tournament, boards = edit.tournament, selectors.boards_of(pairing)
    first, second = revisions.seated(pairing)
    there = {board.number for board in boards}
    if missing := [number for number in range(1, tournament.boards + 1) if number not in there]:
        Board.objects.bulk_create(
            Board(pairing=pairing, number=number, entry0=first, entry1=second, play=pairing.play)
            for number in missing
        )
        boards, edit.changed = selectors.boards_of(pairing), True
        if tournament.line_ups and not there:
            edit.log("line_up.wanted", pairing=pairing, first=first, second=second)
    for entry in (first, second) if fill or (there and missing) or not tournament.line_ups else ():
        if unnamed := [board for board in boards if board.player_of(entry.pk) is None]:
            seat_players(edit, pairing, unnamed, entry, selectors.squad_order(tournament, entry))
    return boards


def seat_players(
    edit: Edit, pairing: Pairing, boards: Sequence[Board], entry: Entry, line_up: Sequence[Player]
) -> None:
    for board in boards:
        board.name_player(entry.pk, player_on(edit, pairing, board, entry, line_up))
        board.save()
    edit.changed = True


def player_on(edit: Edit, pairing: Pairing, board: Board, entry: Entry, line_up: Sequence[Player]) -> Player:
    """The first board's players play any decider."""
    players = on_boards(line_up, edit.tournament.boards, pairing.entry_ids.index(entry.pk))
    return players[(board.number - 1) % len(players)]


def open_boards(edit: Edit, pairing: Pairing, boards: Sequence[Board]) -> None:
    """Each gets a match on the site, or joins the wait for a table. Nobody has two matches at once."""
    undecided = [board for board in boards if board.decided_at is None and board.is_named]
    online = {player for board in undecided if board.match_id for player in board.players}
    for board in undecided:
        if board.opened_at is not None or not online.isdisjoint(board.players):
            continue
        board.play = pairing.play if all(map(hosting.can_play_online, board.players)) else Play.BOARD
        if board.play == Play.HOSTED:
            board.match = _host(edit, pairing, board)
            online.update(board.players)
        elif pairing.play == Play.HOSTED:
            edit.note("pairing.board_offline", pairing, board=board.number)
        board.opened_at, edit.changed = timezone.now(), True
        board.save()


def _host(edit: Edit, pairing: Pairing, board: Board) -> Match:
    tournament, (first, second) = edit.tournament, board.players
    patience = tournament.patience or tournament.round_time or DEFAULT_PATIENCE
    match = hosting.host(tournament, pairing, (first, second), patience)
    who: dict[str, Any] = {"first": person(first.pk), "second": person(second.pk)}
    edit.log("board.hosted", pairing=pairing, board=board.number, match_id=match.pk, **who)
    return match


def decide_board(edit: Edit, pairing: Pairing, board: Board, outcome: Outcome, reason: str = "") -> None:
    revise_board(edit, pairing, board, outcome)
    edit.log("board.result", reason, pairing, board=board.number, outcome=told(board))


def revise_board(edit: Edit, pairing: Pairing, board: Board, outcome: Outcome) -> None:
    if outcome.kind == Result.Kind.ANNULLED:
        board.decided_at = board.match = board.opened_at = board.table = None
    else:
        board.decided_at = board.decided_at or (board.match and board.match.finished_at) or timezone.now()
    board.winner_id, board.wait = outcome.winner, None
    board.score0, board.score1 = outcome.score or (None, None)
    board.walkover = outcome.kind in (Result.Kind.WALKOVER, Result.Kind.NO_SHOW)
    board.save()
    if not edit.is_trial:
        rate(edit, pairing, board)


def rate(edit: Edit, pairing: Pairing, board: Board) -> None:
    winner, terms = board.winning_player, terms_of(pairing)
    counts = edit.tournament.rated and terms.rated and not board.walkover
    if winner is None or board.decided_at is None or not counts or board_is_disowned(board):
        ratings.retract(rating_key(board))
        return
    loser = next(player for player in board.players if player != winner)
    revisions.rate_match(edit, rating_key(board), terms, winner, loser, board.decided_at, board.match)


def outcome_on(board: Board) -> Outcome:
    if board.winner_id is None:
        return Outcome(Result.Kind.NO_SHOW if board.decided_at else Result.Kind.ANNULLED)
    return Outcome(
        Result.Kind.WALKOVER if board.walkover else Result.Kind.PLAYED, board.winner_id, board.score
    )


def told(board: Board) -> Phrase:
    first, second = person(board.player0_id), person(board.player1_id)
    return outcome_on(board).between(first, second, board.winner_id == board.entry0_id)


def added_up(edit: Edit, pairing: Pairing, boards: Sequence[Board]) -> Outcome | None:
    """None while a board is to be played. A knock-out cannot be drawn, so a level one needs a decider."""
    if any(board.decided_at is None for board in boards) or len(boards) < edit.tournament.boards:
        return None
    score = selectors.boards_won(pairing, boards)
    if score[0] != score[1]:
        return Outcome(Result.Kind.PLAYED, pairing.entry_ids[score[1] > score[0]], score)
    is_knockout = pairing.stage.settings.format.is_knockout
    if score == (0, 0) or len(boards) > edit.tournament.boards:  # nobody came, or neither to the decider
        return Outcome(Result.Kind.NO_SHOW)
    return None if is_knockout else Outcome(Result.Kind.PLAYED, None, score)


def follow(edit: Edit, pairing: Pairing, reason: str = "") -> list[Board]:
    """Bring an open encounter into line with its boards. Returns those that are still to be decided."""
    boards = selectors.boards_of(pairing)
    if outcome := added_up(edit, pairing, boards):
        revisions.decide(edit, pairing, outcome, reason)
        return []
    if all(board.decided_at for board in boards):
        boards.append(_decider(edit, pairing, boards[0]))
    if pairing.status != Pairing.Status.PLAYING and any(board.decided_at for board in boards):
        pairing.status = Pairing.Status.PLAYING
        pairing.save(update_fields=["status"])
    open_boards(edit, pairing, boards)
    edit.wake()
    return [board for board in boards if board.decided_at is None]


def _decider(edit: Edit, pairing: Pairing, top: Board) -> Board:
    edit.log("board.decider", pairing=pairing)
    seats = {name: getattr(top, name) for name in ("entry0", "entry1", "player0", "player1")}
    return Board.objects.create(
        pairing=pairing, number=edit.tournament.boards + 1, play=pairing.play, **seats
    )


def take_in(edit: Edit) -> None:
    """Give each board whose match is over that match's result."""
    if edit.tournament.sides != Sides.TEAM:
        return
    finished = selectors.with_finished_match().filter(pairing__tournament=edit.tournament)
    by_itself = Edit(edit.tournament, None, None)
    for pairing in Pairing.objects.filter(pk__in=finished.values("pairing")).select_related(*_WITH_TEAMS):
        for board in selectors.boards_of(pairing):
            if board.decided_at is None and board.match and board.match.status == Match.Status.FINISHED:
                _take_in(by_itself, pairing, board, board.match)
        follow(by_itself, pairing)
        edit.changed = edit.woken = True


def _take_in(edit: Edit, pairing: Pairing, board: Board, match: Match) -> None:
    if match.ending == Match.Ending.VOID:
        revise_board(edit, pairing, board, Outcome(Result.Kind.ANNULLED))
    else:
        decide_board(edit, pairing, board, hosting.outcome_of(pairing, match), hosting.reason_for(match))


def concede(edit: Edit, pairing: Pairing, leaver: Entry, reason: str) -> None:
    """A team that leaves in mid-encounter keeps the boards that it has won, and loses the rest."""
    seat = pairing.entry_ids.index(leaver.pk)
    boards = [board for board in lay_out(edit, pairing, fill=True) if board.decided_at is None]
    while True:
        for board in boards:
            outcome = Outcome(Result.Kind.WALKOVER, pairing.entry_ids[1 - seat])
            if board.match_id is not None:
                board.match = directing.concede(board.match_id, seat)
                outcome = hosting.outcome_of(pairing, board.match) if board.match.was_played else outcome
            decide_board(edit, pairing, board, outcome, reason)
        if not (boards := follow(edit, pairing, reason)):
            return


def rate_again(edit: Edit, entry: Entry) -> None:
    theirs = edit.tournament.pairings.filter(boards__entry0=entry) | edit.tournament.pairings.filter(
        boards__entry1=entry
    )
    for pairing in theirs.distinct().select_related("stage"):
        for board in selectors.boards_of(pairing):
            rate(edit, pairing, board)
