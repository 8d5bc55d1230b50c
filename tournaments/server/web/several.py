"""`crawford serve --workers N`: several web processes that take connections from one socket."""

import itertools
import multiprocessing
import os
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from django.core.management import CommandError
from django.db import connection
from prometheus_client.multiprocess import mark_process_dead

from tournaments.server import starting
from tournaments.server.operations.metrics import SHARED_FOLDER
from tournaments.server.processes.parent import keep_running
from tournaments.server.web import server


def run(listener: socket.socket, count: int, on_ready: Callable[[], None]) -> None:
    """The parent serves nobody, so it keeps no connection and gives no heartbeat."""
    if getattr(connection, "pool", None):
        connection.close_pool()  # type: ignore[attr-defined]
    heard, told = multiprocessing.Pipe(duplex=False)

    def count_the_ready() -> None:
        with suppress(EOFError):
            for ready in itertools.count(1):
                heard.recv()
                if ready == count:
                    on_ready()

    threading.Thread(target=count_the_ready, daemon=True).start()
    jobs = {f"web {number + 1}": (f"{__name__}.serve", listener, told) for number in range(count)}
    with tempfile.TemporaryDirectory(prefix="crawford-metrics-") as os.environ[SHARED_FOLDER]:
        keep_running(jobs, fork=False, on_death=mark_process_dead)


def serve(listener: socket.socket, parent: Connection) -> None:
    front = server.load()
    try:
        starting.start_heartbeat()
    except CommandError as error:
        sys.exit(f"crawford: {error}")
    server.run(front, listener, on_ready=lambda: parent.send(None))
