"""Each queue has workers of its own, so slow work can never stand in front of a bot's turn or a pairing."""

from enum import StrEnum


class WorkQueue(StrEnum):
    PLAY = "play"
    ANALYSIS = "analysis"
    CHORES = "chores"  # e-mail and pruning, which may wait on a slow mail server
    NOTICES = "notices"  # waits on nothing but the database
    OUTBOUND = "outbound"  # webhooks and push, which wait on other people's servers


#: A receiver gets one thread at a time, so a dead one holds up no other.
OUTBOUND_THREADS = 8
_BY_APP = {
    "forecasts": WorkQueue.ANALYSIS,
    "uploads": WorkQueue.CHORES,
    "analysis": WorkQueue.ANALYSIS,
    "players": WorkQueue.CHORES,
    "rosters": WorkQueue.CHORES,
    "notices": WorkQueue.NOTICES,
    "outbound": WorkQueue.OUTBOUND,
}


def queue_of(task_name: str) -> WorkQueue:
    return _BY_APP.get(task_name.partition(".")[0], WorkQueue.PLAY)


def route(name: str, *_args: object, **_options: object) -> dict[str, str]:
    """Celery's router."""
    return {"queue": queue_of(name).value}
