from celery import shared_task

from tournaments.festivals.services import room


@shared_task(name="festivals.call")
def call(festival_id: int) -> None:
    room.call(festival_id)
