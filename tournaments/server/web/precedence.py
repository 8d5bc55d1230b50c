"""While a player's request is in hand, the crowd's threads stand aside, and the player's flag is held."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import Error, connection

from tournaments.core.arrival import Arrival
from tournaments.matches.services import waits
from tournaments.server.streams import lookups

log = logging.getLogger(__name__)

#: The longest that a reader stands aside, so that busy tables cannot shut spectators out.
SECONDS_ASIDE = 0.2
LOOKS, SECONDS_BETWEEN_LOOKS = 8, 0.003
#: Twice this is under the second for which the sweeper lets a deadline be.
SECONDS_BETWEEN_HOLDS = 0.3


class Precedence:
    def __init__(self) -> None:
        #: Each player's request in hand, with the match if it acts on one.
        self._in_hand: dict[Arrival, int | None] = {}
        self._quiet = threading.Event()
        self._quiet.set()
        self._holding: asyncio.Task[None] | None = None

    @contextmanager
    def serving_player(self, arrival: Arrival, acts_on: int | None) -> Iterator[None]:
        self._in_hand[arrival] = acts_on
        self._quiet.clear()
        if self._holding is None or self._holding.done():
            self._holding = asyncio.create_task(self._hold_flags())
        try:
            yield
        finally:
            del self._in_hand[arrival]
            if not self._in_hand:
                self._quiet.set()

    def after_players(self, handler: Callable[..., Any]) -> Callable[..., Any]:
        """Wraps a WSGI application, which then stands aside as it begins and before each query."""

        def yielding(*request: Any) -> Any:
            until = time.monotonic() + SECONDS_ASIDE

            def query(execute: Callable[..., Any], *statement: Any) -> Any:
                if not connection.in_atomic_block:  # or it might hold a lock that the player needs
                    self._quiet.wait(until - time.monotonic())
                return execute(*statement)

            self._quiet.wait(SECONDS_ASIDE)
            with connection.execute_wrapper(query):
                return handler(*request)

        return yielding

    async def pause(self, seconds: float) -> None:
        """For work on the event loop: sleeps, and then briefly lets the players in hand finish."""
        await asyncio.sleep(seconds)
        for _ in range(LOOKS):
            if self._in_hand:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    async def _hold_flags(self) -> None:
        while self._in_hand:
            await asyncio.sleep(SECONDS_BETWEEN_HOLDS)
            if late := self._late():
                try:
                    await lookups.ask(partial(waits.hold_flags, late))
                except Error as error:
                    log.warning("Flags could not be held for waiting moves: %s", error)

    def _late(self) -> set[int]:
        acting = self._in_hand.items()
        return {match for each, match in acting if match and each.waited >= waits.WORTH_GIVING_BACK}
