"""Move latency as hosted matches are added, until it passes three times the idle one.

Each match is between two accounts and makes one action every 5 s on average. Both players follow its stream,
and so do 1,500 spectators for every 400 matches. An error is a failed request, or a stream that misses an
event. It runs what docker-compose.yml starts, on the default settings: two web processes, a worker, the
database and Redis. They share the machine with this program.
"""

import argparse
import asyncio
import gc
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import median

import psutil
import uvloop

from benchmarks.serving.sitting import Sitting
from benchmarks.serving.stack import (
    AS_SHIPPED,
    CONCURRENCY,
    WEB_WORKERS,
    Account,
    Meter,
    Stack,
    accounts,
    ports,
    stack,
)
from benchmarks.serving.wire import Refused, Watcher, allow_many_sockets
from benchmarks.verdicts import Verdicts, percentile
from tests.support.site import CRAWFORD

TARGET = 3.0
MATCHES, SPECTATORS = 400, 1500
PACE = 5.0
IDLE_PACE = 0.05
LENGTH = 25


@dataclass
class Outcome:
    latencies: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def p95(self) -> float:
        return percentile(self.latencies, 0.95)

    def __str__(self) -> str:
        times = f"median {1000 * median(self.latencies):.1f} ms, p95 {1000 * self.p95:.1f} ms"
        return f"{len(self.latencies):,} actions, {len(self.errors)} errors, {times}"


class Hall:
    """The matches under way, each with its streams."""

    def __init__(self, ports: Iterator[int], people: Sequence[Account]) -> None:
        self._ports, self._people = ports, people
        self._random = Random(1)
        self.tables: list[tuple[Sitting, list[Watcher]]] = []

    @property
    def spectators(self) -> int:
        return sum(len(watchers) - 2 for _, watchers in self.tables)

    async def grow_to(self, matches: int) -> None:
        for number in range(len(self.tables), matches):
            sitting = Sitting(self._ports, self._people[2 * number : 2 * number + 2])
            await sitting.begin("standard", LENGTH)
            await sitting.look()
            streams = 2 + (number + 1) * SPECTATORS // MATCHES - number * SPECTATORS // MATCHES
            self.tables.append((sitting, await asyncio.gather(*(sitting.watch() for _ in range(streams)))))

    async def play(self, seconds: float, pace: float) -> Outcome:
        outcome, end = Outcome(), time.monotonic() + seconds
        gc.disable()  # a collection here would pass for the server's latency
        await asyncio.gather(*(self._keep_playing(*table, outcome, pace, end) for table in self.tables))
        gc.enable()
        return outcome

    async def _keep_playing(
        self, sitting: Sitting, watchers: list[Watcher], outcome: Outcome, pace: float, end: float
    ) -> None:
        """Actions keep to a timetable, so a slow server is offered no less work.

        It starts in the past. Were every match to start afresh, their first two actions would come in a wave.
        """
        due = time.monotonic() - self._random.uniform(20, 21) * pace
        while due < time.monotonic():
            due += self._random.uniform(0.5, 1.5) * pace
        try:
            while due < end:
                await asyncio.sleep(due - time.monotonic())
                outcome.latencies.append(await sitting.send(sitting.choose()))
                await sitting.look()
                due += self._random.uniform(0.5, 1.5) * pace
            for watcher in watchers:
                await watcher.reach(sitting.match["seq"])
        except (Refused, OSError, EOFError) as error:
            outcome.errors.append(repr(error))


def stolen() -> str:
    """Since the last call. A virtual machine's host can add more latency than the service does."""
    return f"the host withheld {psutil.cpu_times_percent().steal:.0f}% of the cores' time"


async def run(servers: Stack, sizes: list[int], seconds: float) -> Verdicts:
    site, verdicts = servers.site, Verdicts()
    psutil.cpu_times_percent()
    hall = Hall(ports(site), accounts(site, 2 * max(sizes)))
    await hall.grow_to(1)
    await hall.play(2, IDLE_PACE)
    idle = await hall.play(seconds / 2, IDLE_PACE)
    print(f"Idle, one match: {idle}; {stolen()}", flush=True)
    meter = Meter(web=site.webs, PostgreSQL=[servers.postgres], Redis=[servers.redis], worker=site.workers)
    for size in sizes:
        await hall.grow_to(size)
        meter.read()
        outcome = await hall.play(seconds, PACE)
        actions = len(outcome.latencies)
        cpu = ", ".join(f"{name} {1000 * used / actions:.2f} ms" for name, used in meter.read().items())
        ratio = outcome.p95 / idle.p95
        holds = ratio <= TARGET and not outcome.errors
        figure = (
            f"{size:,} matches, {hall.spectators:,} spectators: {outcome}, {ratio:.2f} times the idle p95"
        )
        if size == MATCHES:
            verdicts.judge(figure, f"at most {TARGET}, and no error", holds)
        else:
            print(figure)
        print(f"  CPU an action: {cpu}; {stolen()}", *outcome.errors[:3], sep="\n  ", flush=True)
        if not holds:
            print(f"  The target does not hold at {size:,} matches.")
            if size >= MATCHES:
                break
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=[128, 256, MATCHES, 512, 640, 768])
    parser.add_argument("--seconds", type=float, default=40, help="at each size")
    parser.add_argument("--webs", type=int, default=WEB_WORKERS, help="web processes")
    asked = parser.parse_args()
    allow_many_sockets()
    with stack(CRAWFORD, asked.webs, **AS_SHIPPED) as servers:
        servers.site.add_worker(CONCURRENCY).start()
        verdicts = uvloop.run(run(servers, asked.matches, asked.seconds))
    verdicts.exit()


if __name__ == "__main__":
    main()
