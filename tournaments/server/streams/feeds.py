"""How published messages reach the hub: from this process's own threads, or by one Redis subscription."""

import asyncio
import logging
import time

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tournaments.core import live
from tournaments.server.streams.hub import Hub

log = logging.getLogger(__name__)

QUIET_SECONDS = 3
#: While Redis is away, pages are told this often to look for themselves.
SECONDS_BETWEEN_GAPS = 10
#: A publisher rests for a moment after a failure, so messages are still lost just after Redis is back.
SECONDS_TO_SETTLE = 5


def from_memory(hub: Hub) -> None:
    loop = asyncio.get_running_loop()

    def hear(channel: str, text: str) -> None:
        if hub.is_followed(channel):
            loop.call_soon_threadsafe(hub.deliver, channel, text)

    live.listeners.append(hear)


async def from_redis(hub: Hub, url: str) -> None:
    # The client must not reconnect by itself, or we would never learn of the gap.
    client = Redis.from_url(
        url, decode_responses=True, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0), protocol=2
    )
    last_gap = -float(SECONDS_BETWEEN_GAPS)
    was_lost = False
    while True:
        try:
            async with client.pubsub() as subscription:
                async with asyncio.timeout(QUIET_SECONDS):
                    await subscription.psubscribe(f"{live.REDIS_PREFIX}*")
                    await subscription.get_message(timeout=None)
                if was_lost:
                    asyncio.get_running_loop().call_later(SECONDS_TO_SETTLE, hub.announce_gap)
                await _relay(subscription, hub)
        except (RedisError, OSError) as error:
            was_lost = True
            if time.monotonic() - last_gap >= SECONDS_BETWEEN_GAPS:
                last_gap = time.monotonic()
                log.warning("Streams are without Redis: %r", error)
                hub.announce_gap()
            await asyncio.sleep(1)


async def _relay(subscription: PubSub, hub: Hub) -> None:
    """Ends only by raising. A frozen Redis closes nothing, so silence is tested with a ping."""
    while True:
        message = await subscription.get_message(timeout=QUIET_SECONDS)
        if message is None:
            await subscription.ping()
            message = await subscription.get_message(timeout=QUIET_SECONDS)
        if message is None:
            raise TimeoutError("Redis does not answer.")
        if message["type"] == "pmessage":
            hub.deliver(message["channel"].removeprefix(live.REDIS_PREFIX), message["data"])
