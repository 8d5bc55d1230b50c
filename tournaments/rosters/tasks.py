from celery import shared_task

from tournaments.rosters.history import uploads


@shared_task(name=uploads.TASK)
def import_history(upload_id: int) -> None:
    uploads.work(upload_id)
