"""One POST to an address that has passed the guard."""

import asyncio
import socket
from collections.abc import Mapping

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult

from tournaments.notifications.outbound.addresses import Target

#: For connecting, sending and hearing the status, together. The answer's body is never read.
SECONDS = 5


class _Checked(AbstractResolver):
    """A second look-up could give another address than the one that was checked."""

    def __init__(self, target: Target) -> None:
        self._target = target

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        return [
            ResolveResult(
                hostname=host,
                host=str(address),
                port=port,
                family=socket.AF_INET if address.version == 4 else socket.AF_INET6,
                proto=0,
                flags=socket.AI_NUMERICHOST,
            )
            for address in self._target.addresses
        ]

    async def close(self) -> None:
        pass


def post(target: Target, body: bytes, headers: Mapping[str, str]) -> int:
    """The status. It follows no redirect and uses no proxy. Raises `TimeoutError` or `ConnectionError`."""
    try:
        return asyncio.run(_post(target, body, headers))
    except TimeoutError:
        raise
    except (aiohttp.ClientError, OSError, ValueError) as error:
        raise ConnectionError from error


async def _post(target: Target, body: bytes, headers: Mapping[str, str]) -> int:
    connector = aiohttp.TCPConnector(resolver=_Checked(target))
    async with (
        asyncio.timeout(SECONDS),
        aiohttp.ClientSession(connector=connector, headers={"User-Agent": "Crawford"}) as session,
        session.post(target.url, data=body, headers=headers, allow_redirects=False) as answer,
    ):
        return answer.status
