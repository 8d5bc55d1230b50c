"""What a crowd at a draw of 512 costs: the CPU of a result, and the latency of a move at another table.

It runs what docker-compose.yml starts, on the default settings. Spectators ask what a browser asks.
"""

import argparse
import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from statistics import median

import uvloop

from benchmarks.load import IDLE_PACE, Hall, Outcome, stolen
from benchmarks.serving.spectator import Spectator
from benchmarks.serving.stack import (
    AS_SHIPPED,
    CONCURRENCY,
    WEB_WORKERS,
    Meter,
    Stack,
    accounts,
    ports,
    stack,
)
from benchmarks.serving.wire import SECONDS_TO_ANSWER, Caller, allow_many_sockets
from benchmarks.verdicts import Verdicts
from tests.support.processes import wait_for
from tests.support.site import CRAWFORD

ENTRANTS = 512
FEW, FEW_TARGET = 100, 5
MANY, MANY_TARGET = 1000, 2
SLUG = "open"
#: Long enough for what follows a result to make every spectator fetch again.
SECONDS_A_RESULT = 3
ARRIVING_TOGETHER = 50

_SIGN_IN = """
from django.test import Client
from players.models import User
for user in User.objects.filter(username__startswith="player")[:{count}]:
    (client := Client()).force_login(user)
    print(client.cookies["sessionid"].value)
"""
_ENTER = f"""
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries.joining import Entrant, enter_many
from players.models import User
field = [Entrant(name=f"Player {{number}}") for number in range({ENTRANTS})]
enter_many(User.objects.get(username="organiser"), Tournament.objects.get(), field)
"""


class Open:
    """A knock-out that is played over the board, with its director."""

    def __init__(self, servers: Stack) -> None:
        site = servers.site
        organiser = site.organiser()
        stages = [{"format": "single_elimination"}]
        organiser.post("tournaments/", name="Open", slug=SLUG, play="board", stages=stages)
        site.shell(_ENTER)
        organiser.post(f"tournaments/{SLUG}/start/")
        pairings = wait_for(lambda: organiser.all(f"tournaments/{SLUG}/pairings/"), "the draw", interval=1)
        self._undecided = [each for each in pairings if all(each["entries"])]
        self._port = site.web.port
        self._director = Caller(self._port, organiser.token)
        self.statuses: Counter[int] = Counter()

    async def enter_a_result(self) -> None:
        pairing = self._undecided.pop(0)
        await self._director.post(f"pairings/{pairing['id']}/result/", winner=pairing["entries"][0])

    async def enter_one_a_second(self, seconds: int) -> None:
        began = time.monotonic()
        for second in range(1, seconds + 1):
            await self.enter_a_result()
            await asyncio.sleep(began + second - time.monotonic())

    async def until_fetched(self, count: int) -> None:
        """A result in a part of the draw that is not on show is answered with 304."""
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        while self.statuses.total() < count:
            assert time.monotonic() < deadline, f"Wanted {count} pages, and got {dict(self.statuses)}"
            await asyncio.sleep(0.05)

    @asynccontextmanager
    async def watched_by(self, count: int, sessions: Sequence[str] = ()) -> AsyncIterator[None]:
        people = [
            Spectator(self._port, SLUG, self.statuses, each) for each in [*sessions, *[""] * count][:count]
        ]
        for start in range(0, count, ARRIVING_TOGETHER):
            await asyncio.gather(*(each.arrive() for each in people[start : start + ARRIVING_TOGETHER]))
        self.statuses.clear()
        try:
            yield
            await self.until_fetched(count)
        finally:
            for each in people:
                each.leave()
        assert set(self.statuses) <= {200, 304}, self.statuses


async def cost_of_results(event: Open, meter: Meter, sessions: Sequence[str], rounds: int) -> list[float]:
    """Milliseconds with one spectator, a crowd, and a crowd that is signed in, less an idle server's."""
    crowds: list[tuple[int, Sequence[str]]] = [(1, ()), (FEW, ()), (FEW, sessions)]
    costs: list[list[float]] = [[] for _ in crowds]
    for _ in range(rounds):
        meter.read()
        await asyncio.sleep(SECONDS_A_RESULT)
        idle_share = sum(meter.read().values()) / SECONDS_A_RESULT
        for (count, signed_in), found in zip(crowds, costs, strict=True):
            async with event.watched_by(count, signed_in):
                meter.read()
                began = time.monotonic()
                await event.enter_a_result()
                await event.until_fetched(count)
                await asyncio.sleep(SECONDS_A_RESULT)
                found.append(sum(meter.read().values()) - idle_share * (time.monotonic() - began))
    return [1000 * median(found) for found in costs]


async def moves_beside(event: Open, hall: Hall, sessions: Sequence[str], seconds: int) -> Outcome:
    async with event.watched_by(MANY, sessions):
        outcome, _ = await asyncio.gather(hall.play(seconds, IDLE_PACE), event.enter_one_a_second(seconds))
    return outcome


async def run(servers: Stack, rounds: int, seconds: int) -> Verdicts:
    site, verdicts = servers.site, Verdicts()
    hall = Hall(ports(site), accounts(site, MANY // 2))
    sessions = site.shell(_SIGN_IN.format(count=MANY // 2)).split()
    event = Open(servers)
    meter = Meter(web=site.webs, PostgreSQL=[servers.postgres], Redis=[servers.redis], worker=site.workers)
    if rounds:
        one, *crowds = await cost_of_results(event, meter, sessions, rounds)
        print(f"A result with one spectator: {one:.0f} ms of CPU, the median of {rounds}")
        for who, cost in zip(("not signed in", "all signed in"), crowds, strict=True):
            figure = f"With {FEW}, {who}: {cost:.0f} ms, {cost / one:.2f} times"
            verdicts.judge(figure, f"at most {FEW_TARGET}", cost / one <= FEW_TARGET)
    if seconds:
        await hall.grow_to(1)
        await hall.play(2, IDLE_PACE)
        stolen()
        idle = await hall.play(seconds / 2, IDLE_PACE)
        print(f"Moves with nobody watching: {idle}; {stolen()}")
        for who, signed_in in (("not signed in", []), ("half signed in", sessions)):
            meter.read()
            outcome = await moves_beside(event, hall, signed_in, seconds)
            ratio = outcome.p95 / idle.p95
            figure = f"Beside {MANY:,}, {who}: {outcome}, {ratio:.2f} times the idle p95"
            verdicts.judge(figure, f"at most {MANY_TARGET}", ratio <= MANY_TARGET and not outcome.errors)
            cpu = ", ".join(f"{name} {used:.1f} s" for name, used in meter.read().items())
            print(f"  Pages by status: {dict(event.statuses)}; CPU, arrival included: {cpu}; {stolen()}")
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, choices=range(21), metavar="0-20", help="of results")
    parser.add_argument("--seconds", type=int, default=30, choices=range(91), metavar="0-90", help="of moves")
    parser.add_argument("--webs", type=int, default=WEB_WORKERS, help="web processes")
    asked = parser.parse_args()
    allow_many_sockets()
    with stack(CRAWFORD, asked.webs, **AS_SHIPPED) as servers:
        servers.site.add_worker(CONCURRENCY).start()
        verdicts = uvloop.run(run(servers, asked.rounds, asked.seconds))
    verdicts.exit()


if __name__ == "__main__":
    main()
