"""Runs Django, as WSGI, in threads beside the event loop.

A general bridge stops its thread four times a request to talk to the loop. Here the body has already been
read and an answer is nearly always whole, so a request crosses once each way. No thread waits for a client.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from tournaments.server.web.asgi import Message, Scope, Send

Post = Callable[[list[Message]], object]


class Bridge:
    def __init__(self, handler: Callable[..., Any], threads: int) -> None:
        self._handler = handler
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="django")

    async def serve(self, scope: Scope, body: bytes, send: Send) -> None:
        loop = asyncio.get_running_loop()
        early: asyncio.Queue[list[Message] | None] = asyncio.Queue()
        environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]

        def post(messages: list[Message]) -> None:
            loop.call_soon_threadsafe(early.put_nowait, messages)

        answered = loop.run_in_executor(self._threads, self._answer, environ, post)
        answered.add_done_callback(lambda _: early.put_nowait(None))
        while messages := await early.get():
            await _send_all(send, messages)
        await _send_all(send, answered.result())

    def _answer(self, environ: Any, post: Post) -> list[Message]:
        """Returns the messages that are left to send. A download's parts are posted as they are made."""
        messages: list[Message] = []

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            fields = [(_raw(name.lower()), _raw(value)) for name, value in headers]
            messages.append({"type": "http.response.start", "status": int(status[:3]), "headers": fields})

        response = self._handler(environ, start_response)
        try:
            for part in response if response.streaming else ():
                post([*messages, {"type": "http.response.body", "body": part, "more_body": True}])
                messages.clear()
            last = b"" if response.streaming else response.content
            return [*messages, {"type": "http.response.body", "body": last}]
        finally:
            response.close()
            vars(response).clear()  # DRF ties an answer's data into a cycle, for the collector to find


def _raw(text: str) -> bytes:
    return text.strip().encode("latin-1")


async def _send_all(send: Send, messages: list[Message]) -> None:
    for message in messages:
        await send(message)
