from celery import shared_task

from tournaments.brackets.models import Board, Pairing
from tournaments.brackets.services.lifecycle import advancing, running


@shared_task(name="brackets.advance")
def advance(tournament_id: int) -> None:
    advancing.advance(tournament_id)


@shared_task(name="brackets.match_finished")
def match_finished(match_id: int) -> None:
    pairings = Pairing.objects.open().filter(match=match_id).order_by().values_list("tournament")
    boards = Board.objects.undecided().filter(match=match_id).order_by().values_list("pairing__tournament")
    for (tournament_id,) in pairings.union(boards):
        advancing.advance(tournament_id)


@shared_task(name="brackets.start")
def start(tournament_id: int) -> None:
    running.start_by_itself(tournament_id)
