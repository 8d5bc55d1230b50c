"""The little of the ASGI protocol that the front and the streams speak for themselves."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from tournaments.core.api.errors import body_of, headers_of
from tournaments.core.refusals import Refusal

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
#: Sleeps for so many seconds, or a little longer.
Pause = Callable[[float], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


async def start(send: Send, status: int, headers: dict[str, str]) -> None:
    fields = {"X-Content-Type-Options": "nosniff", **headers}
    encoded = [(name.lower().encode(), value.encode()) for name, value in fields.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def write(send: Send, body: bytes, *, more: bool = False) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": more})


async def refuse(send: Send, refusal: Refusal) -> None:
    body = json.dumps(body_of(refusal)).encode()
    headers = {"Content-Type": "application/json", "Content-Length": str(len(body)), **headers_of(refusal)}
    await start(send, refusal.status, headers)
    await write(send, body)
