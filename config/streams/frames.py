"""The wire format of server-sent events."""

import json
from functools import cached_property
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

#: Opens a stream, and asks a browser that loses it to come back within a second.
HELLO = b"retry: 1000\n\n"
#: A comment, which keeps proxies from closing a quiet stream.
PING = b": ping\n\n"


def frame(data: object, field: str = "") -> bytes:
    text = json.dumps(data, cls=DjangoJSONEncoder, separators=(",", ":"))
    return (f"{field}\ndata: {text}\n\n" if field else f"data: {text}\n\n").encode()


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
