"""Someone with an event's page open, who asks what `site/live.js` has a browser ask."""

import asyncio
import random
import re
from collections import Counter

from benchmarks.serving.wire import LOOPBACK, Refused, forwarded, read_answer

SETTLE, REST = 0.25, 1.5

_ETAG = re.compile(rb"\r\netag: ([^\r]+)")


class Spectator:
    """Follows the event's stream, and fetches the page again, by its ETag, when that says "changed"."""

    def __init__(self, port: int, slug: str, statuses: Counter[int], session: str = "") -> None:
        self._port, self._slug, self._statuses = port, slug, statuses
        cookie = f"Cookie: sessionid={session}\r\n" if session else ""
        self._headers = f"{forwarded()}{cookie}Accept: */*\r\nAccept-Encoding: gzip, deflate, br\r\n"
        self._known = ""
        self._stale = asyncio.Event()

    async def arrive(self) -> "Spectator":
        self._page = await asyncio.open_connection(LOOPBACK, self._port, limit=2**20)
        await self._fetch()
        self._stream = await asyncio.open_connection(LOOPBACK, self._port)
        self._stream[1].write(self._request(f"/api/v1/tournaments/{self._slug}/stream/"))
        head, _ = await read_answer(self._stream[0])
        if not head.startswith(b"HTTP/1.1 200"):
            raise Refused(f"The stream: {head[:12]!r}")
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._keep_current())]
        return self

    def leave(self) -> None:
        """Raises whatever stopped it from following."""
        for task in self._tasks:
            if not task.cancel():
                task.result()
        for _, writer in (self._page, self._stream):
            writer.close()

    async def _listen(self) -> None:
        while frames := await self._stream[0].read(4096):
            if b'"changed"' in frames:
                self._stale.set()
        raise Refused("The stream ended.")

    async def _keep_current(self) -> None:
        while await self._stale.wait():
            await _pause(SETTLE)
            while self._stale.is_set():
                self._stale.clear()
                await self._fetch()
                await _pause(REST)

    async def _fetch(self) -> None:
        if self._page[0].at_eof():  # the server closes a connection that is left idle
            self._page[1].close()
            self._page = await asyncio.open_connection(LOOPBACK, self._port, limit=2**20)
        self._page[1].write(self._request(f"/tournaments/{self._slug}/", self._known))
        head, _ = await read_answer(self._page[0])
        self._statuses[int(head[9:12])] += 1
        if etag := _ETAG.search(head):
            self._known = f"If-None-Match: {etag[1].decode()}\r\n"

    def _request(self, path: str, more: str = "") -> bytes:
        return f"GET {path} HTTP/1.1\r\n{self._headers}{more}\r\n".encode()


async def _pause(seconds: float) -> None:
    await asyncio.sleep(seconds * random.uniform(0.75, 1.25))
