"""Each queue has workers of its own, so slow work can never stand in front of a bot's turn or a pairing."""

from enum import StrEnum


class Lane(StrEnum):
    PLAY = "play"
    ANALYSIS = "analysis"
    CHORES = "chores"  # e-mail and pruning, which may wait on a slow mail server


_BY_APP = {"analysis": Lane.ANALYSIS, "players": Lane.CHORES}


def lane_of(task_name: str) -> Lane:
    return _BY_APP.get(task_name.partition(".")[0], Lane.PLAY)


def route(name: str, *_args: object, **_options: object) -> dict[str, str]:
    """Celery's router."""
    return {"queue": lane_of(name).value}
