from celery import shared_task

from tournaments.uploads import services


@shared_task(name=services.READ)
def read(tournament_id: int) -> None:
    services.read_waiting(tournament_id)


@shared_task(name=services.PRUNE)
def prune() -> None:
    services.prune()
