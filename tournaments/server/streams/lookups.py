"""What streams ask of the database. A few threads ask for all of them, and keep no connection busy."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tournaments.matches import selectors
from tournaments.matches.models import Match
from tournaments.server.streams.frames import News
from tournaments.server.work.connections import fresh_connection

T = TypeVar("T")

IDS_A_QUERY = 900  # older SQLite takes 999 parameters

_threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="streams")
_catching_up: dict[tuple[int, int], asyncio.Future[News | None]] = {}


def ask(question: Callable[[], T]) -> asyncio.Future[T]:
    def answer() -> T:
        with fresh_connection():
            return question()

    return asyncio.get_running_loop().run_in_executor(_threads, answer)


async def missed(match_id: int, after: int) -> News | None:
    """What has happened in a match since `after`. Streams that fall behind together share one answer."""
    key = (match_id, after)
    if key not in _catching_up:
        _catching_up[key] = ask(lambda: _as_news(match_id, after))
        _catching_up[key].add_done_callback(lambda _: _catching_up.pop(key))
    return await asyncio.shield(_catching_up[key])


def _as_news(match_id: int, after: int) -> News | None:
    message = selectors.catch_up(match_id, after)
    return None if message is None else News(message)


def latest_seqs(match_ids: list[int]) -> dict[int, int]:
    seqs: dict[int, int] = {}
    for start in range(0, len(match_ids), IDS_A_QUERY):
        seqs.update(
            Match.objects.filter(pk__in=match_ids[start : start + IDS_A_QUERY]).values_list("pk", "seq")
        )
    return seqs
