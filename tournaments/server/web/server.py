"""Runs the ASGI application under uvicorn."""

import gc
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from tournaments.server import starting
from tournaments.server.web.front import Front

#: A full collection walks every open stream, which stops all requests for 0.1 s at 1,500 of them. At Python's
#: own 10 that happens every few seconds under load.
YOUNG_COLLECTIONS_TO_A_FULL_ONE = 25


class Server(uvicorn.Server):
    def __init__(self, front: Front, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            front,
            interface="asgi3",
            http="h11",  # httptools bounds no headers, and drops the body of a request that offers HTTP/2
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # addresses hold password-reset tokens and invitations
            proxy_headers=False,  # CRAWFORD_PROXIES alone decides whom to believe
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self.front = front
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        starting.share_the_interpreter()
        self.front.streams.start()
        await super().startup(sockets)
        gc.freeze()  # the code is here to stay, and each full collection would stop every request to walk it
        gc.set_threshold(700, 10, YOUNG_COLLECTIONS_TO_A_FULL_ONE)
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.front.streams.stop()
        await super().shutdown(sockets)


def load() -> Front:
    """All that the first request would wait for. It comes before the heartbeat, which sets clocks running."""
    reverse("healthz")  # imports every view
    return Front(WSGIHandler())


def run(front: Front, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl-C, and finish the requests in hand."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Server(front, on_ready).run([listener])
