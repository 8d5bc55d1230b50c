"""Boards that are not to be played after all, or not to count."""

from collections.abc import Iterable

from tournaments.brackets.models import Board, Pairing
from tournaments.matches.services import directing
from tournaments.ratings import services as ratings


def rating_key(board: Board) -> str:
    return f"board:{board.pk}"


def call_off(pairing: Pairing) -> None:
    """The encounter is to be played anew, or by others. What was played leaves the ratings."""
    remove(pairing.boards.all())


def stop(pairing: Pairing) -> None:
    """The encounter has been ruled on. Boards that were played stay rated."""
    remove(pairing.boards.undecided())


def unopen(pairing: Pairing) -> None:
    """Forget the sittings of the boards that are still to be played, so that they get new ones."""
    boards = pairing.boards.undecided()
    for match_id in boards.exclude(match=None).values_list("match", flat=True):
        directing.void(match_id)
    boards.update(match=None, table=None, wait=None, opened_at=None)


def remove(boards: Iterable[Board]) -> None:
    boards = list(boards)
    for board in boards:
        if board.match_id is not None:
            directing.void(board.match_id)
    for board in boards:
        if board.decided_at is not None:
            ratings.retract(rating_key(board))
        board.delete()
