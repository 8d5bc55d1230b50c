"""What every request meets first. Django runs behind it as WSGI, which costs half the CPU of ASGI."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.core.arrival import ARRIVAL, Arrival
from tournaments.core.refusals import Refusal, TooLarge
from tournaments.server.streams import routes
from tournaments.server.streams.endpoint import Streams
from tournaments.server.web import lanes
from tournaments.server.web.asgi import Application, Message, Receive, Scope, Send, header, refuse
from tournaments.server.web.lanes import Lane
from tournaments.server.web.precedence import Precedence
from tournaments.server.web.sharing import Sharing

SECONDS_FOR_A_BODY = 60


class TooSlow(Refusal):
    status = 408
    code = "too_slow"


class Front:
    def __init__(self, handler: Callable[..., Any]) -> None:
        self._sorter, self._precedence = lanes.Sorter(), Precedence()
        self.streams = Streams(self._precedence.pause)
        behind = self._precedence.after_players(handler)
        self._lanes: dict[Lane, Application] = {
            Lane.PLAY: _in_threads(handler, Lane.PLAY),
            Lane.ERRANDS: _in_threads(handler, Lane.ERRANDS),
            Lane.CROWD: Sharing(_in_threads(behind, Lane.CROWD), self._precedence.pause),
            Lane.BULK: _in_threads(behind, Lane.BULK),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if stream := routes.find(scope["path"]):
                await self.streams.serve(*stream, scope, receive, send)
            else:
                await self._pass_to_django(scope, receive, send)
        except Refusal as refusal:
            await refuse(send, refusal)

    async def _pass_to_django(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The body is gathered first: a slow sender then holds no thread, and a chunked one works."""
        body = await _read_body(scope, receive)
        if body is None:
            return
        # In WSGI, X_Forwarded_For is spelt like X-Forwarded-For, and could pass for our proxy's word.
        headers = [pair for pair in scope["headers"] if b"_" not in pair[0] and pair[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % len(body)))

        async def whole_body() -> Message:
            return {"type": "http.request", "body": body}

        await self._in_its_lane({**scope, "headers": headers}, whole_body, send)

    async def _in_its_lane(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A request has arrived once it is whole, so sending it slowly gains no time."""
        ARRIVAL.set(arrival := Arrival())
        lane = self._sorter.lane_of(scope)
        if lane is not Lane.PLAY:
            await self._lanes[lane](scope, receive, send)
            return
        acts_on = lanes.match_of(scope) if scope["method"] == "POST" else None
        with self._precedence.serving_player(arrival, acts_on):
            await self._lanes[lane](scope, receive, send)
        if arrival.is_onlooker:
            self._sorter.note_onlooker(scope)


def _in_threads(handler: Callable[..., Any], lane: Lane) -> Application:
    """With no bound on the queue of an answer's parts, no thread ever waits for a slow reader."""
    return cast(Application, WSGIMiddleware(handler, lanes.THREADS[lane], send_queue_size=0))


async def _read_body(scope: Scope, receive: Receive) -> bytes | None:
    """None when the client leaves halfway."""
    _check_size(int(header(scope, b"content-length") or 0))
    body = bytearray()
    try:
        async with asyncio.timeout(SECONDS_FOR_A_BODY):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                _check_size(len(body))
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise TooSlow(
            _("The request did not arrive within %(seconds)d seconds.") % {"seconds": SECONDS_FOR_A_BODY}
        ) from None
    return None


def _check_size(size: int) -> None:
    if size > settings.MAX_REQUEST_BYTES:
        raise TooLarge(
            _("A request may hold at most %(size)d MB.") % {"size": settings.MAX_REQUEST_BYTES // 2**20}
        )
