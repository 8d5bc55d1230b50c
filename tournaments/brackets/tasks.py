from celery import shared_task

from tournaments.brackets.models import Pairing
from tournaments.brackets.services.lifecycle import advancing, running


@shared_task(name="brackets.advance")
def advance(tournament_id: int) -> None:
    advancing.advance(tournament_id)


@shared_task(name="brackets.match_finished")
def match_finished(match_id: int) -> None:
    for tournament_id in Pairing.objects.open().filter(match=match_id).values_list("tournament", flat=True):
        advancing.advance(tournament_id)


@shared_task(name="brackets.start")
def start(tournament_id: int) -> None:
    running.start_by_itself(tournament_id)
