"""An account's own stream: its notices, each once and in order, and word of each match that waits for it."""

from collections.abc import Callable
from functools import partial

from django.db import Error

from players.models import Player
from tournaments.core import channels
from tournaments.matches.selectors import unfinished_matches
from tournaments.matches.services.news import turn
from tournaments.notifications import wording
from tournaments.notifications.selectors import notices
from tournaments.server.streams import lookups
from tournaments.server.streams.followers import Follower, Signal
from tournaments.server.streams.frames import HELLO, News, frame

NOTICES_AT_ONCE = 200
MOST_TURNS = 500


class OwnFollower(Follower):
    def __init__(self, player: Player, after: int | None, is_signed_in: Callable[[], bool]) -> None:
        """With no `after`, it begins with the next notice."""
        assert player.user is not None
        super().__init__(channels.of_account(player.user.pk))
        self.player, self.user = player, player.user
        latest = notices.latest_ids([self.user.pk]).get(self.user.pk, 0)
        self.after = latest if after is None else min(after, latest)
        self._is_signed_in = is_signed_in

    async def opening(self) -> bytes | None:
        return b"id: %d\n" % self.after + HELLO + await self._catch_up(with_turns=True)

    async def _tell(self, item: News | Signal) -> bytes:
        if isinstance(item, News) and item.message["type"] == "turn":
            return item.whole
        try:
            return await self._catch_up(with_turns=item is Signal.GAP)
        except Error:
            self.hear(Signal.CLOSE)  # the client comes back with its last id
            return b""

    async def _catch_up(self, with_turns: bool) -> bytes:
        found = await lookups.ask(partial(self._read, with_turns))
        if found is None:
            self.hear(Signal.CLOSE)
            return b""
        fresh, turns = found
        self.after = fresh[-1].id if fresh else self.after
        if len(fresh) == NOTICES_AT_ONCE:
            self.hear(News({"type": "notice"}))
        return (
            b"".join(frame({"type": "notice", **each._asdict()}, f"id: {each.id}") for each in fresh) + turns
        )

    def _read(self, with_turns: bool) -> tuple[list[wording.Worded], bytes] | None:
        """None once the token or the session has ended."""
        if not self._is_signed_in():
            return None
        fresh = notices.of(self.user).filter(pk__gt=self.after).order_by("pk")[:NOTICES_AT_ONCE]
        matches = unfinished_matches(self.player)[:MOST_TURNS] if with_turns else []
        turns = b"".join(frame(turn(match)) for match in matches if self.player in match.awaited())
        with self.user.own_language():
            return wording.in_words(self.user, fresh), turns
