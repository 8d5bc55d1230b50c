from celery import shared_task

from tournaments.ratings.services.hosted import rate_finished

RATE_MATCH = "ratings.rate_match"


@shared_task(name=RATE_MATCH)
def rate_match(match_id: int) -> None:
    rate_finished(match_id)
