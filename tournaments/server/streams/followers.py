"""One open stream: what it has been told, and what it should send next."""

import asyncio
from collections.abc import AsyncIterator
from enum import Enum, auto

from django.db import Error

from tournaments.core import channels
from tournaments.matches.services.presence import Watch
from tournaments.server.streams import lookups
from tournaments.server.streams.frames import HELLO, PING, News, frame

#: A reader who falls this far behind is caught up from the database instead.
MOST_UNSENT = 64
CHANGED = frame({"type": "changed"})


class Signal(Enum):
    GAP = auto()  # something may have been missed
    PING = auto()
    CLOSE = auto()


class Follower:
    """Passes on each message of a channel as it is, and "changed" for any that it may have missed."""

    def __init__(self, channel: str, *, resumed: bool = False) -> None:
        self.channel = channel
        #: Set if the stream shows a player to be present.
        self.watch: Watch | None = None
        self._resumed = resumed
        self._unsent: list[News | Signal] = []
        self._woken = asyncio.Event()
        self._closed = False

    def hear(self, item: News | Signal) -> None:
        self.keep(item)
        self.wake()

    def keep(self, item: News | Signal) -> None:
        """It is sent when the stream is next woken."""
        if item is Signal.CLOSE:
            self._closed = True
        elif len(self._unsent) >= MOST_UNSENT:
            self._unsent = [Signal.GAP]
        else:
            self._unsent.append(item)

    def wake(self) -> None:
        if self._unsent or self._closed:
            self._woken.set()

    async def opening(self) -> bytes | None:
        """The first bytes, or None with nothing to follow. The id makes a browser say when it is back."""
        return b"id: 0\n" + HELLO + (CHANGED if self._resumed else b"")

    async def frames(self) -> AsyncIterator[bytes]:
        while await self._woken.wait() and not self._closed:
            self._woken.clear()
            items, self._unsent = self._unsent, []
            parts = [PING if item is Signal.PING else await self._tell(item) for item in items]
            if text := b"".join(parts):
                yield text

    async def _tell(self, item: News | Signal) -> bytes:
        return item.whole if isinstance(item, News) else CHANGED


class MatchFollower(Follower):
    """Sends each event of a match exactly once and in order, however the messages arrive."""

    def __init__(self, match_id: int, after: int, *, with_state: bool) -> None:
        super().__init__(channels.of_match(match_id))
        self.match_id = match_id
        self.seq = after
        self._with_state = with_state

    async def opening(self) -> bytes | None:
        news = await lookups.missed(self.match_id, self.seq)
        if news is None:
            return None
        self.seq = min(self.seq, news.seq)
        return HELLO + self._frames_of(news)

    async def _tell(self, item: News | Signal) -> bytes:
        if isinstance(item, News) and not item.events and item.seq == self.seq:
            return self._frames_of(item)  # the match has changed outside its log, as when a bot fails
        news = item if isinstance(item, News) and self._follows_on(item) else await self._missed()
        return self._frames_of(news) if news and news.seq > self.seq else b""

    def _follows_on(self, news: News) -> bool:
        return bool(news.events) and news.events[0][0] <= self.seq + 1

    async def _missed(self) -> News | None:
        try:
            return await lookups.missed(self.match_id, self.seq)
        except Error:
            return None  # the hub sees that we are behind, and prompts us again

    def _frames_of(self, news: News) -> bytes:
        events = b"".join(text for seq, text in news.events if seq > self.seq)
        self.seq = news.seq
        return events + news.state if self._with_state else events
