"""How published messages reach the hub: from this process's own threads, or from Redis."""

import asyncio
import logging
import time
from collections import deque

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tournaments.core import live
from tournaments.server.streams.followers import Follower, Signal
from tournaments.server.streams.hub import Hub

log = logging.getLogger(__name__)

QUIET_SECONDS = 3
#: While Redis is away, pages are told this often to look for themselves.
SECONDS_BETWEEN_GAPS = 10
#: A publisher rests for a moment after a failure, so messages are still lost just after Redis is back.
SECONDS_TO_SETTLE = 5
SECONDS_TO_SUBSCRIBE = 1


def from_memory(hub: Hub) -> None:
    loop = asyncio.get_running_loop()

    def hear(channel: str, text: str) -> None:
        if hub.is_followed(channel):
            loop.call_soon_threadsafe(hub.deliver, channel, text)

    live.listeners.append(hear)


class RedisFeed:
    """One connection, subscribed to just the channels that this process's streams follow."""

    def __init__(self, hub: Hub, url: str) -> None:
        self._hub = hub
        # The client must not reconnect by itself, or we would never learn of the gap.
        self._client = Redis.from_url(
            url, decode_responses=True, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0), protocol=2
        )
        self._is_away = False
        #: A channel to subscribe to, with what to set once Redis agrees, or with None to leave it.
        self._orders: asyncio.Queue[tuple[str, asyncio.Event | None]] = asyncio.Queue()
        self._unconfirmed: dict[str, asyncio.Event] = {}
        hub.on_change = self._order

    async def until_heard(self, follower: Follower) -> None:
        """Returns once the follower's news will arrive, or it is sure to be told of a gap."""
        if confirmed := self._unconfirmed.get(follower.channel):
            try:
                await asyncio.wait_for(confirmed.wait(), SECONDS_TO_SUBSCRIBE)
            except TimeoutError:
                asyncio.get_running_loop().call_later(SECONDS_TO_SETTLE, follower.hear, Signal.GAP)

    async def run(self) -> None:
        last_gap = -float(SECONDS_BETWEEN_GAPS)
        while True:
            try:
                await self._listen()
            except* (RedisError, OSError) as errors:
                self._is_away, self._orders, self._unconfirmed = True, asyncio.Queue(), {}
                if time.monotonic() - last_gap >= SECONDS_BETWEEN_GAPS:
                    last_gap = time.monotonic()
                    log.warning("Streams are without Redis: %r", errors.exceptions[0])
                    self._hub.announce_gap()
            await asyncio.sleep(1)

    def _order(self, channel: str) -> None:
        if self._is_away:
            return
        if self._hub.is_followed(channel):
            self._unconfirmed[channel] = asyncio.Event()
        else:
            self._unconfirmed.pop(channel, None)
        self._orders.put_nowait((channel, self._unconfirmed.get(channel)))

    async def _listen(self) -> None:
        """Ends only by raising."""
        async with self._client.pubsub() as subscription:
            async with asyncio.timeout(QUIET_SECONDS):
                await subscription.subscribe(live.REDIS_PREFIX)  # silent, but a subscriber needs one
                await subscription.get_message(timeout=None)
            if self._is_away:
                self._is_away = False
                for channel in self._hub.channels():
                    self._order(channel)
                asyncio.get_running_loop().call_later(SECONDS_TO_SETTLE, self._hub.announce_gap)
            asked: deque[asyncio.Event] = deque()  # Redis confirms in the order of asking
            async with asyncio.TaskGroup() as both:
                both.create_task(self._send_orders(subscription, asked))
                both.create_task(self._relay(subscription, asked))

    async def _send_orders(self, subscription: PubSub, asked: deque[asyncio.Event]) -> None:
        while True:
            channel, confirmed = await self._orders.get()
            if confirmed:
                asked.append(confirmed)
                await subscription.subscribe(live.REDIS_PREFIX + channel)
            else:
                await subscription.unsubscribe(live.REDIS_PREFIX + channel)

    async def _relay(self, subscription: PubSub, asked: deque[asyncio.Event]) -> None:
        """A frozen Redis closes nothing, so silence is tested with a ping."""
        while True:
            message = await subscription.get_message(timeout=QUIET_SECONDS)
            if message is None:
                await subscription.ping()
                message = await subscription.get_message(timeout=QUIET_SECONDS)
            if message is None:
                raise TimeoutError("Redis does not answer.")
            channel = (message["channel"] or "").removeprefix(live.REDIS_PREFIX)
            if message["type"] == "message":
                self._hub.deliver(channel, message["data"])
            elif message["type"] == "subscribe" and asked:
                (confirmed := asked.popleft()).set()
                if self._unconfirmed.get(channel) is confirmed:
                    del self._unconfirmed[channel]
