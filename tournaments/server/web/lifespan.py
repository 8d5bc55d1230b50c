"""The site for any ASGI server, which starts and stops it by the lifespan protocol."""

import asyncio
import traceback

from django.core.management import CommandError

from tournaments.server import starting
from tournaments.server.web.asgi import Receive, Scope, Send
from tournaments.server.web.front import Front


class Lifespan:
    def __init__(self, front: Front) -> None:
        self._front = front

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._front(scope, receive, send)
        elif scope["type"] == "lifespan":
            await self._live(receive, send)
        else:
            await send({"type": "websocket.close"})

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        try:
            await asyncio.to_thread(starting.open_database)
            await asyncio.to_thread(starting.start_heartbeat)
            await asyncio.to_thread(starting.start_workers)
        except Exception as error:
            # Were it raised, the server would take it that we have no lifespan, and serve.
            reason = str(error) if isinstance(error, CommandError) else traceback.format_exc()
            await send({"type": "lifespan.startup.failed", "message": reason})
            return
        starting.share_the_interpreter()
        self._front.streams.start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._front.streams.stop()
        await send({"type": "lifespan.shutdown.complete"})
