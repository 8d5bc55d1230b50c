"""Just enough HTTP to load a server on loopback. A full client costs as much CPU as the server does."""

import asyncio
import gzip
import json
import re
import resource
import time
from ipaddress import ip_network
from itertools import cycle
from typing import Any, cast

LOOPBACK = "127.0.0.1"
SECONDS_TO_ANSWER = 120

_VISITORS = cycle(ip_network("198.18.0.0/16").hosts())
_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")
_EVENT_ID = re.compile(rb"\nid: (\d+)\n")


def forwarded() -> str:
    """What a proxy would say of one more visitor. The addresses are those set aside for benchmarks."""
    return f"Host: {LOOPBACK}\r\nX-Forwarded-For: {next(_VISITORS)}\r\n"


class Refused(Exception):
    """The server did not answer with success."""


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def read_answer(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    """The head, and the body as it was sent."""
    async with asyncio.timeout(SECONDS_TO_ANSWER):
        head = await reader.readuntil(b"\r\n\r\n")
        length = None if head.startswith(b"HTTP/1.1 304") else _LENGTH.search(head)
        return head, await reader.readexactly(int(length[1]) if length else 0)


class Caller:
    """One account's connection to the API, which it keeps open and asks to compress, as a browser does."""

    def __init__(self, port: int, token: str) -> None:
        self.port = port
        self._headers = f"{forwarded()}Authorization: Bearer {token}\r\nAccept-Encoding: gzip\r\n"
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        #: From sending the latest request to the last byte of its answer.
        self.seconds = 0.0

    async def get(self, path: str) -> Any:
        return await self._ask("GET", path, "")

    async def post(self, path: str, **body: object) -> Any:
        return await self._ask("POST", path, json.dumps(body))

    def close(self) -> None:
        if self._line:
            self._line[1].close()

    async def _ask(self, method: str, path: str, body: str) -> Any:
        if self._line is None or self._line[0].at_eof():  # the server closes a connection that is left idle
            self.close()
            self._line = await asyncio.open_connection(LOOPBACK, self.port)
        reader, writer = self._line
        content = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        began = time.perf_counter()
        writer.write(f"{method} /api/v1/{path} HTTP/1.1\r\n{self._headers}{content}".encode())
        head, answer = await read_answer(reader)
        self.seconds = time.perf_counter() - began
        if not head.startswith(b"HTTP/1.1 2"):
            raise Refused(f"{method} {path}: {head[9:12].decode()} {answer[:200]!r}")
        return json.loads(gzip.decompress(answer) if b"content-encoding: gzip" in head else answer or "null")


class Watcher(asyncio.Protocol):
    """A match's stream, with the state frames that the board asks for. It reads only the events' ids."""

    def __init__(self, match_id: int, after: int) -> None:
        self.path = f"/api/v1/matches/{match_id}/stream/?state=1&after={after}"
        self.seq = after
        #: It was refused or cut off, or an event came twice or out of order.
        self.broken = False
        self._opened = False
        self._heard = asyncio.Event()
        self._rest = b""

    @classmethod
    async def open(cls, port: int, match_id: int, after: int) -> "Watcher":
        connect = asyncio.get_running_loop().create_connection
        _, watcher = await connect(lambda: cls(match_id, after), LOOPBACK, port)
        await watcher.reach(after)
        return watcher

    async def reach(self, seq: int) -> None:
        async with asyncio.timeout(SECONDS_TO_ANSWER):
            while not self.broken and not (self._opened and self.seq >= seq):
                self._heard.clear()
                await self._heard.wait()
        if self.broken:
            raise Refused(f"{self.path} broke at event {self.seq}")

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(f"GET {self.path} HTTP/1.1\r\n{forwarded()}\r\n".encode())

    def data_received(self, data: bytes) -> None:
        self.broken |= not (self._opened or data.startswith(b"HTTP/1.1 200"))
        self._opened = True
        frames, _, self._rest = (self._rest + data).rpartition(b"\n\n")
        for seq in map(int, _EVENT_ID.findall(b"\n" + frames)):
            self.broken |= seq != self.seq + 1
            self.seq = seq
        self._heard.set()

    def connection_lost(self, error: Exception | None) -> None:
        self.broken = True
        self._heard.set()
