from celery import shared_task

from tournaments.forecasts.services import odds


@shared_task(name=odds.WORK_OUT)
def work_out_odds(tournament_id: int) -> None:
    odds.work_out(tournament_id)
