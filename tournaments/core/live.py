"""Publishes news to the streams. A message may be lost: a stream catches up from the database."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product

import orjson
import redis
from django.conf import settings
from django.db import transaction
from redis.backoff import NoBackoff
from redis.retry import Retry

from tournaments.core.breaker import Breaker

REDIS_PREFIX = "crawford:live:"

#: Called with (channel, JSON text) when there is no Redis, and so only this process can be listening.
listeners: list[Callable[[str, str], None]] = []

#: A channel, and a message for it.
Addressed = tuple[str, Mapping[str, object]]

_redis_breaker = Breaker("Redis")


def publish(channel: str, message: Mapping[str, object]) -> None:
    """Tell a channel's streams once the current transaction commits. Never raises."""
    publish_all([(channel, message)])


def publish_all(news: Sequence[Addressed]) -> None:
    """The same for several messages, in one trip to Redis."""
    transaction.on_commit(lambda: _deliver(news), robust=True)


def _deliver(news: Sequence[Addressed]) -> None:
    texts = [(channel, orjson.dumps(message).decode()) for channel, message in news]
    if settings.REDIS_URL:
        pipeline = _redis(settings.REDIS_URL).pipeline(transaction=False)
        for channel, text in texts:
            pipeline.publish(REDIS_PREFIX + channel, text)
        _redis_breaker.attempt(pipeline.execute)
    else:
        for listener, (channel, text) in product(listeners, texts):
            listener(channel, text)


@cache
def _redis(url: str) -> redis.Redis:
    # One immediate retry replaces a connection that a restart of Redis has left dead.
    retry = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,))
    return redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1, retry=retry)
