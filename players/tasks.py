from celery import shared_task
from django.utils import timezone

from players.services import mail, tidying


@shared_task(name="players.send_letters")
def send_letters() -> None:
    mail.send_letters()


@shared_task(name="players.tidy")
def tidy() -> None:
    tidying.tidy(timezone.now())
