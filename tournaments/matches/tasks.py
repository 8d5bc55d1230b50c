from celery import shared_task

from tournaments.matches.services import bot_seats, directing, pruning
from tournaments.matches.services.news import BOT_TURN

ENFORCE_DEADLINE = "matches.enforce_deadline"
PRUNE = "matches.prune"


@shared_task(name=BOT_TURN)
def bot_turn(match_id: int, seq: int) -> None:
    bot_seats.take_turn(match_id, seq)


@shared_task(name=ENFORCE_DEADLINE)
def enforce_deadline(match_id: int) -> None:
    directing.enforce_deadline(match_id)


@shared_task(name=PRUNE)
def prune(match_id: int) -> None:
    pruning.prune(match_id)
