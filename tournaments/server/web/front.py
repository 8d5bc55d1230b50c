"""What every request meets first. Django runs behind it as WSGI, which costs half the CPU of ASGI."""

import asyncio

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from tournaments.core.refusals import Refusal, TooLarge
from tournaments.server.streams import routes
from tournaments.server.streams.endpoint import Streams
from tournaments.server.web.asgi import Receive, Scope, Send, header, refuse
from tournaments.server.web.bridge import Bridge

SECONDS_FOR_A_BODY = 60


class TooSlow(Refusal):
    status = 408
    code = "too_slow"


class Front:
    def __init__(self) -> None:
        self.streams = Streams()
        self.django = Bridge(WSGIHandler(), settings.WEB_THREADS)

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
        await self.django.serve({**scope, "headers": headers}, body, send)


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
        raise TooSlow(f"The request did not arrive within {SECONDS_FOR_A_BODY} seconds.") from None
    return None


def _check_size(size: int) -> None:
    if size > settings.MAX_REQUEST_BYTES:
        raise TooLarge(f"A request may hold at most {settings.MAX_REQUEST_BYTES // 2**20} MB.")
