from celery import shared_task

from tournaments.analysis.services import analysing


@shared_task(name=analysing.ANALYSE_MATCH)
def analyse_match(match_id: int) -> None:
    analysing.analyse(match_id)
