"""The boards of an encounter."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from players.models import Player
from tournaments.brackets.models import Board, Entry, Pairing, Tournament
from tournaments.brackets.models.boards import BoardQuerySet
from tournaments.formats.line_ups import players_needed
from tournaments.matches.models import Match


def boards_of(pairing: Pairing) -> list[Board]:
    return boards_in([pairing])[pairing.pk]


def boards_in(pairings: Sequence[Pairing]) -> dict[int, list[Board]]:
    """By pairing id, each with its sides in the order of the pairing's."""
    first_seats = {pairing.pk: pairing.entry0_id for pairing in pairings}
    found: dict[int, list[Board]] = {pk: [] for pk in first_seats}
    boards = Board.objects.filter(pairing__in=first_seats).select_related("player0", "player1", "match")
    for board in boards.defer("match__snapshot"):
        if board.entry0_id != first_seats[board.pairing_id]:
            board.entry0_id, board.entry1_id = board.entry1_id, board.entry0_id
            board.player0, board.player1 = board.player1, board.player0
            board.score0, board.score1 = board.score1, board.score0
        found[board.pairing_id].append(board)
    return found


def boards_won(pairing: Pairing, boards: Sequence[Board]) -> tuple[int, int]:
    first, second = (sum(board.winner_id == entry for board in boards) for entry in pairing.entry_ids)
    return first, second


def line_up_of(boards: Sequence[Board], entry: Entry) -> list[Player]:
    """Empty until that team has named one."""
    named = (board.player_of(entry.pk) for board in boards)
    return list(dict.fromkeys(player for player in named if player))


def squad_order(tournament: Tournament, entry: Entry) -> list[Player]:
    """Who plays when no line-up is named. A closed account is the last resort."""
    squad = sorted(entry.player.people, key=lambda person: person.is_closed)
    return squad[: players_needed(tournament.boards, len(squad))]


class LineUpChoices(NamedTuple):
    entry: Entry
    is_named: bool
    squad: list[Player]
    #: What a form starts from: the line-up if it may be seen, and otherwise the squad's order.
    chosen: list[Player]


def line_up_choices(
    tournament: Tournament, boards: Sequence[Board], entry: Entry, is_own: bool
) -> LineUpChoices:
    named, usual = line_up_of(boards, entry), squad_order(tournament, entry)
    is_shown = len(named) == len(usual) and (is_own or boards[0].is_named)
    return LineUpChoices(entry, bool(named), entry.player.people, named if is_shown else usual)


def with_finished_match() -> BoardQuerySet:
    return Board.objects.undecided().filter(match__status=Match.Status.FINISHED)


def has_board(boards: BoardQuerySet) -> Exists:
    """A condition on pairings."""
    return Exists(boards.filter(pairing=OuterRef("pk")))
