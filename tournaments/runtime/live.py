"""Publishes news to the streams. A message may be lost: a stream catches up from the database."""

import json
from collections.abc import Callable, Mapping
from functools import cache

import redis
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from redis.backoff import NoBackoff
from redis.retry import Retry

from tournaments.runtime.breaker import Breaker

REDIS_PREFIX = "crawford:live:"

#: Called with (channel, JSON text) when there is no Redis, and so only this process can be listening.
listeners: list[Callable[[str, str], None]] = []

_redis_breaker = Breaker("Redis")


def publish(channel: str, message: Mapping[str, object]) -> None:
    """Tell a channel's streams once the current transaction commits. Never raises."""
    transaction.on_commit(lambda: deliver(channel, message), robust=True)


def deliver(channel: str, message: Mapping[str, object]) -> None:
    text = json.dumps(message, cls=DjangoJSONEncoder, separators=(",", ":"))
    if settings.REDIS_URL:
        _redis_breaker.attempt(lambda: _redis(settings.REDIS_URL).publish(REDIS_PREFIX + channel, text))
    else:
        for listener in listeners:
            listener(channel, text)


@cache
def _redis(url: str) -> redis.Redis:
    # One immediate retry replaces a connection that a restart of Redis has left dead.
    retry = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,))
    return redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1, retry=retry)
