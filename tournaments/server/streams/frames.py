"""The wire format of server-sent events."""

from functools import cached_property
from typing import Any

import orjson

#: Opens a stream, and asks a browser that loses it to come back within a second.
HELLO = b"retry: 1000\n\n"
#: A comment, which keeps proxies from closing a quiet stream.
PING = b": ping\n\n"


def frame(data: object, field: str = "") -> bytes:
    return b"%sdata: %s\n\n" % (f"{field}\n".encode() if field else b"", orjson.dumps(data))


class News:
    """A published message. Its frames are written once, however many streams carry them."""

    def __init__(self, message: dict[str, Any]) -> None:
        self.message = message

    @cached_property
    def whole(self) -> bytes:
        return frame(self.message)

    @cached_property
    def events(self) -> list[tuple[int, bytes]]:
        return [(event["seq"], frame(event, f"id: {event['seq']}")) for event in self.message["events"]]

    @cached_property
    def state(self) -> bytes:
        return frame(self.message["match"], "event: state")

    @property
    def seq(self) -> int:
        return int(self.message["match"]["seq"])
