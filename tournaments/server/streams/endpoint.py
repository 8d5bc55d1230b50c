"""Admits a request for a stream, and feeds it until either end leaves."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.db import Error
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.core import limits
from tournaments.core.api.errors import Unavailable
from tournaments.core.refusals import Invalid, Missing, Refusal, TooOften
from tournaments.matches.services import presence
from tournaments.server.operations.metrics import OPEN_STREAMS
from tournaments.server.streams import feeds, holders, lookups
from tournaments.server.streams.followers import Follower, Signal
from tournaments.server.streams.hub import Hub
from tournaments.server.streams.routes import Asked, Route
from tournaments.server.web.asgi import Pause, Receive, Scope, Send, header, start, write

#: A whole venue can sit behind one address, each with a page or two open.
STREAMS_AN_ADDRESS = 1000
HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "Access-Control-Allow-Origin": "*",  # with which a browser shows no answer that a cookie earned
    "X-Accel-Buffering": "no",  # or nginx would hold frames back
}
_HEADERS_ASKED = (b"last-event-id", b"authorization", b"cookie")


class WrongMethod(Refusal):
    status = 405
    code = "method_not_allowed"


class Streams:
    def __init__(self, pause: Pause) -> None:
        self.hub = Hub(pause)
        self._open: Counter[str] = Counter()
        self._total = 0
        self._redis: feeds.RedisFeed | None = None
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        self._tasks.append(asyncio.create_task(self.hub.keep_up()))
        if settings.REDIS_URL:
            self._redis = feeds.RedisFeed(self.hub, settings.REDIS_URL)
            self._tasks.append(asyncio.create_task(self._redis.run()))
        else:
            feeds.from_memory(self.hub)

    def stop(self) -> None:
        """A stream never ends by itself, and the server waits for every response before it exits."""
        self.hub.signal_all(Signal.CLOSE)
        for task in self._tasks:
            task.cancel()

    async def serve(self, route: Route, name: str, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            raise WrongMethod(_("A stream is read with GET."))
        address = limits.client_address((scope["client"] or [""])[0], header(scope, b"x-forwarded-for"))
        asked = Asked(name, _query(scope), *(header(scope, each) for each in _HEADERS_ASKED))
        with self._place_for(address):
            try:
                follower = await lookups.ask(lambda: _admit(route, asked, address))
                # Listen before reading the database, so that nothing falls between the two.
                with self.hub.following(follower):
                    if self._redis:
                        await self._redis.until_heard(follower)
                    await _feed(follower, receive, send)
            except Error:
                raise Unavailable from None

    @contextmanager
    def _place_for(self, address: str) -> Iterator[None]:
        if self._total >= settings.MAX_STREAMS:
            raise TooOften(_("This server has all the live connections that it can hold."), retry_after=10)
        if settings.RATE_LIMITS and self._open[address] >= STREAMS_AN_ADDRESS:
            raise TooOften(_("Too many live connections are open from your address."), retry_after=10)
        self._open[address] += 1
        self._total += 1
        try:
            with OPEN_STREAMS.track_inprogress():
                yield
        finally:
            self._open[address] -= 1
            self._total -= 1
            if not self._open[address]:
                del self._open[address]


def _query(scope: Scope) -> QueryDict:
    try:
        return QueryDict(scope["query_string"])
    except TooManyFieldsSent:
        raise Invalid(_("The address has too many parameters.")) from None


def _admit(route: Route, asked: Asked, address: str) -> Follower:
    limits.spend_as("stream", address)
    follower = route.follow(asked)
    follower.watch = holders.watch_of(follower, asked.authorization, asked.cookies)
    if follower.watch:
        presence.note_streams({follower.watch})
    return follower


async def _feed(follower: Follower, receive: Receive, send: Send) -> None:
    opening = await follower.opening()
    if opening is None:
        raise Missing(_("There is no such match."))
    await start(send, 200, HEADERS)
    await write(send, opening, more=True)
    del opening  # a whole log, which an idle stream should not keep
    leaving = asyncio.create_task(_close_when_gone(follower, receive))
    try:
        async for frames in follower.frames():
            await write(send, frames, more=True)
        await write(send, b"")
    finally:
        leaving.cancel()


async def _close_when_gone(follower: Follower, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    follower.hear(Signal.CLOSE)
