"""Every open stream of this process, by channel. All of it runs on the event loop."""

import asyncio
import itertools
import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

import orjson

from tournaments.matches.services import presence
from tournaments.notifications.selectors import notices
from tournaments.server.streams import lookups
from tournaments.server.streams.followers import Follower, MatchFollower, Signal
from tournaments.server.streams.frames import News
from tournaments.server.streams.own import OwnFollower
from tournaments.server.web.asgi import Pause

log = logging.getLogger(__name__)

SECONDS_A_ROUND = 2
ROUNDS_A_PING = 8
#: A crowd is written to this many at a time, with a pause between in which moves are served.
WOKEN_AT_ONCE = 16
SECONDS_BETWEEN_WAKINGS = 0.008


class Hub:
    def __init__(self, pause: Pause = asyncio.sleep) -> None:
        self._pause = pause
        self._wakings: set[asyncio.Task[None]] = set()
        #: In order of arrival, so a match's players are told before those who came to watch them.
        self._channels: dict[str, dict[Follower, None]] = {}
        #: Called with a channel that has gained its first follower, or lost its last.
        self.on_change: Callable[[str], None] = lambda channel: None

    @contextmanager
    def following(self, follower: Follower) -> Iterator[None]:
        followers = self._channels.setdefault(follower.channel, {})
        followers[follower] = None
        if len(followers) == 1:
            self.on_change(follower.channel)
        try:
            yield
        finally:
            del followers[follower]
            if not followers:
                del self._channels[follower.channel]
                self.on_change(follower.channel)

    def channels(self) -> list[str]:
        return list(self._channels)

    def followers(self) -> list[Follower]:
        return [follower for followers in self._channels.values() for follower in followers]

    def is_followed(self, channel: str) -> bool:
        return channel in self._channels

    def deliver(self, channel: str, text: str) -> None:
        if followers := self._channels.get(channel):
            self._tell(followers, News(orjson.loads(text)))

    def announce_gap(self) -> None:
        """Messages were lost. Matches are left out: `keep_up` finds just those that have moved on."""
        self._tell([each for each in self.followers() if not isinstance(each, MatchFollower)], Signal.GAP)

    def signal_all(self, signal: Signal) -> None:
        for follower in self.followers():
            follower.hear(signal)

    def ping_some(self, round_number: int) -> None:
        """Each channel has its turn. Writing to every stream at once would hold up the moves."""
        for channel, followers in self._channels.items():
            if (hash(channel) + round_number) % ROUNDS_A_PING == 0:
                self._tell(followers, Signal.PING)

    async def keep_up(self) -> None:
        """A lost last message leaves no gap to notice, so one query a round checks every watched match."""
        for number in itertools.count(1):
            await asyncio.sleep(SECONDS_A_ROUND)
            self.ping_some(number)
            try:
                await self.prompt_those_behind()
                if number % ROUNDS_A_PING == 0:
                    await self.note_who_is_present()
                    await self.prompt_those_with_notices()
            except Exception as error:
                log.warning("Streams could not check their matches: %s", error)

    async def note_who_is_present(self) -> None:
        if watches := {each.watch for each in self.followers() if each.watch}:
            await lookups.ask(partial(presence.note_streams, watches))

    async def prompt_those_behind(self) -> None:
        if watching := [each for each in self.followers() if isinstance(each, MatchFollower)]:
            latest = await lookups.ask(
                partial(lookups.latest_seqs, list({each.match_id for each in watching}))
            )
            for follower in watching:
                if follower.match_id not in latest:  # pruned
                    follower.hear(Signal.CLOSE)
                elif latest[follower.match_id] > follower.seq:
                    follower.hear(Signal.GAP)

    async def prompt_those_with_notices(self) -> None:
        """A worker may have died between storing a notice and publishing it."""
        if own := [each for each in self.followers() if isinstance(each, OwnFollower)]:
            latest = await lookups.ask(partial(notices.latest_ids, {each.user.pk for each in own}))
            self._tell([each for each in own if latest.get(each.user.pk, 0) > each.after], Signal.GAP)

    def _tell(self, followers: Collection[Follower], item: News | Signal) -> None:
        crowd = list(followers)
        for follower in crowd[:WOKEN_AT_ONCE]:
            follower.hear(item)
        if rest := crowd[WOKEN_AT_ONCE:]:
            for follower in rest:
                follower.keep(item)
            self._wakings.add(task := asyncio.create_task(self._wake(rest)))
            task.add_done_callback(self._wakings.discard)

    async def _wake(self, crowd: list[Follower]) -> None:
        """News that comes meanwhile goes in the same write."""
        for start in range(0, len(crowd), WOKEN_AT_ONCE):
            await self._pause(SECONDS_BETWEEN_WAKINGS)
            for follower in crowd[start : start + WOKEN_AT_ONCE]:
                follower.wake()
