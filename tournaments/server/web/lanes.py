"""Which threads serve a request. Each lane has its own, so none queues behind another's work."""

import re
from enum import Enum, auto

from django.conf import settings

from tournaments.server.web.asgi import Scope, header


class Lane(Enum):
    PLAY = auto()  # an action, and what a player fetches in order to choose one
    ERRANDS = auto()  # other writes, the desk, accounts, static files and health
    CROWD = auto()  # reading
    BULK = auto()  # printing and exports


#: They add up to `WEB_THREADS`. Threads share one interpreter, so more would add waiting and no speed.
THREADS = {Lane.PLAY: 4, Lane.ERRANDS: 4, Lane.CROWD: 2, Lane.BULK: 2}
ONLOOKERS_REMEMBERED = 50_000

_PLAY = re.compile(
    r"/api/v1/(?:me/matches|matches/(\d{1,18})(?:/(?:actions|ready|join|steps|events|dice))?)/"
)
_BULK = re.compile(r"/print/|/export[./]|\.(?:csv|ics|zip)$|^/api/schema/")
_ERRANDS = re.compile(r"/(?:admin/|account/|static/|me/|api/v1/me/|healthz|metrics)")
_BOARD = re.compile(r"/matches/(\d{1,18})/")


class Sorter:
    """It reads no database, so it takes anyone signed in for a player until a view has found otherwise."""

    def __init__(self) -> None:
        self._onlookers: set[int] = set()

    def lane_of(self, scope: Scope) -> Lane:
        path, reads = scope["path"], scope["method"] in ("GET", "HEAD")
        if _credentials(scope) and not (reads and _seat(scope) in self._onlookers):
            if _PLAY.fullmatch(path):
                return Lane.PLAY
            if _BOARD.fullmatch(path):
                return Lane.ERRANDS
        if _BULK.search(path) and not path.startswith("/static/"):
            return Lane.BULK
        return Lane.CROWD if reads and not _ERRANDS.match(path) else Lane.ERRANDS

    def note_onlooker(self, scope: Scope) -> None:
        if len(self._onlookers) >= ONLOOKERS_REMEMBERED:
            self._onlookers.clear()
        self._onlookers.add(_seat(scope))


def match_of(scope: Scope) -> int | None:
    found = _PLAY.fullmatch(scope["path"]) or _BOARD.fullmatch(scope["path"])
    return int(found[1]) if found and found[1] else None


def _credentials(scope: Scope) -> str:
    cookies = header(scope, b"cookie")
    return header(scope, b"authorization") or (cookies if settings.SESSION_COOKIE_NAME in cookies else "")


def _seat(scope: Scope) -> int:
    return hash((_credentials(scope), match_of(scope)))
