"""A match played at random through the API, by one account against a bot or by two."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from benchmarks.serving.stack import Account
from benchmarks.serving.wire import Caller, Watcher


class Sitting:
    def __init__(self, ports: Iterator[int], people: Sequence[Account], bot: str = "") -> None:
        self._ports = ports
        self.callers = [Caller(next(ports), person.token) for person in people]
        self.opponent = bot or people[1].username
        #: The latest answer, as shown to whichever seat asked.
        self.match: dict[str, Any] = {}
        self._random = Random(people[0].username)

    @property
    def path(self) -> str:
        return f"matches/{self.match['id']}/"

    @property
    def over(self) -> bool:
        return bool(self.match["status"] == "finished")

    @property
    def waits_for_bot(self) -> bool:
        return not self.over and self.match["to_act"] >= len(self.callers)

    async def begin(self, preset: str, length: int) -> None:
        self.match = await self.callers[0].post(
            "matches/", preset=preset, length=length, opponent=self.opponent
        )
        for caller in self.callers:
            self.match = await caller.post(f"{self.path}actions/", action="ready")

    async def watch(self) -> Watcher:
        return await Watcher.open(next(self._ports), self.match["id"], self.match["seq"])

    async def look(self) -> None:
        """A seat that has just been handed the turn fetches its legal plays."""
        if not self.over and self.match["to_act"] not in self.match["seats"]:
            self.match = await self.callers[self.match["to_act"]].get(self.path)

    async def wait_for_bot(self, watcher: Watcher) -> None:
        while self.waits_for_bot:
            await watcher.reach(self.match["seq"] + 1)
            self.match = await self.callers[0].get(self.path)

    def choose(self) -> dict[str, Any]:
        """It never doubles or resigns, and takes every double."""
        action = next(
            name for name in ("move", "roll", "take", "reject") if name in self.match["legal_actions"]
        )
        play = {"play": self._random.choice(self.match["legal_plays"])["play"]} if action == "move" else {}
        return {"seq": self.match["seq"], "action": action, **play}

    async def send(self, body: dict[str, Any]) -> float:
        """Returns the seconds that the request took."""
        caller: Caller = self.callers[self.match["seats"][0]]
        self.match = await caller.post(f"{self.path}actions/", **body)
        return caller.seconds

    async def act(self) -> float:
        await self.look()
        return await self.send(self.choose())

    def close(self) -> None:
        for caller in self.callers:
            caller.close()
