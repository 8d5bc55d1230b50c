"""What every request meets first. Django runs behind it as WSGI, which costs half the CPU of ASGI."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.core.refusals import Refusal, TooLarge
from tournaments.server.streams import routes
from tournaments.server.streams.endpoint import Streams
from tournaments.server.web.asgi import Message, Receive, Scope, Send, header, refuse

SECONDS_FOR_A_BODY = 60


class TooSlow(Refusal):
    status = 408
    code = "too_slow"


class Front:
    def __init__(self, handler: Callable[..., Any]) -> None:
        self.streams = Streams()
        # With no bound on the queue of an answer's parts, no thread ever waits for a slow reader.
        self.django: Callable[..., Awaitable[None]] = WSGIMiddleware(
            handler, settings.WEB_THREADS, send_queue_size=0
        )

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

        await self.django({**scope, "headers": headers}, whole_body, send)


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
