"""Each queue has workers of its own, so slow work can never stand in front of a bot's turn or a pairing."""

from enum import StrEnum


class WorkQueue(StrEnum):
    PLAY = "play"
    ANALYSIS = "analysis"
    CHORES = "chores"  # e-mail and pruning, which may wait on a slow mail server


_BY_APP = {
    "forecasts": WorkQueue.ANALYSIS,
    "uploads": WorkQueue.ANALYSIS,
    "analysis": WorkQueue.ANALYSIS,
    "players": WorkQueue.CHORES,
}


def queue_of(task_name: str) -> WorkQueue:
    return _BY_APP.get(task_name.partition(".")[0], WorkQueue.PLAY)


def route(name: str, *_args: object, **_options: object) -> dict[str, str]:
    """Celery's router."""
    return {"queue": queue_of(name).value}
