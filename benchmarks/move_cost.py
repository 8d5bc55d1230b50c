"""The CPU time of a move request, against a bare view in the same web process.

Both lock by a raw query and write by the ORM, behind the same middleware, for as many callers.
The kinds of request take turns in short batches, so that whatever else the machine does falls on all alike.
The worker is frozen during a batch: its thinking is no part of a request.
"""

import argparse
import asyncio
import sys
from collections import Counter, defaultdict
from collections.abc import Awaitable, Iterable

from benchmarks.serving.sitting import Sitting
from benchmarks.serving.stack import AS_SHIPPED, Meter, Stack, accounts, ports, stack
from benchmarks.serving.wire import Caller
from benchmarks.verdicts import Verdicts

TARGET = 1.5
BATCH = 20
WARM_UP = 2
#: So long that no match ends, though games do.
LENGTH = 25
FLOOR = "The bare view"

_WITH_FLOOR = {"DJANGO_SETTINGS_MODULE": "benchmarks.serving.floor_settings", "OPENBLAS_NUM_THREADS": "1"}
_MAKE_ROW = "from players.models import Tally; Tally.objects.create(key='floor', spent=0, expires=2**40)"


class Costs:
    """By kind of request: how many were made, and the seconds that each server spent on them."""

    def __init__(self, servers: Stack) -> None:
        self._meter = Meter(web=[servers.site.web], stores=[servers.postgres, servers.redis])
        self.counts: Counter[str] = Counter()
        self._seconds: dict[tuple[str, str], float] = defaultdict(float)

    async def measure(self, kind: str, requests: Iterable[Awaitable[object]]) -> None:
        self._meter.read()
        for request in requests:
            await request
            self.counts[kind] += 1
        for server, seconds in self._meter.read().items():
            self._seconds[kind, server] += seconds

    def milliseconds(self, kind: str, *servers: str) -> float:
        return 1000 * sum(self._seconds[kind, server] for server in servers) / self.counts[kind]


async def come_to_a_move(sitting: Sitting) -> None:
    while sitting.over or "move" not in sitting.match["legal_actions"]:
        if sitting.over:
            await sitting.begin("standard", LENGTH)
        elif sitting.waits_for_bot:
            watcher = await sitting.watch()
            await sitting.wait_for_bot(watcher)
            watcher.close()
        elif sitting.match["to_act"] not in sitting.match["seats"]:
            await sitting.look()
        else:
            await sitting.act()


async def run(servers: Stack, rounds: int) -> Costs:
    site, port = servers.site, servers.site.web.port
    people = accounts(site, 3 * BATCH)
    site.shell(_MAKE_ROW)
    worker = site.add_worker(analysts=0).start()
    bare = [Caller(port, person.token) for person in people[:BATCH]]
    kinds = {
        "A move against a person": [
            Sitting(ports(site), people[n : n + 2]) for n in range(BATCH, 3 * BATCH, 2)
        ],
        "A move against a bot": [Sitting(ports(site), [person], "bot-easy") for person in people[:BATCH]],
    }
    everyone = [sitting for sittings in kinds.values() for sitting in sittings]
    for sitting in everyone:
        await sitting.begin("standard", LENGTH)
    costs = Costs(servers)
    for number in range(WARM_UP + rounds):
        if number == WARM_UP:
            costs = Costs(servers)
        for sitting in everyone:
            await come_to_a_move(sitting)
        worker.freeze()
        await costs.measure(FLOOR, (caller.post("floor/", key="floor") for caller in bare))
        for kind, sittings in kinds.items():
            await costs.measure(kind, (sitting.send(sitting.choose()) for sitting in sittings))
        worker.thaw()
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50, help=f"of {BATCH} requests of each kind")
    rounds = parser.parse_args().rounds
    with stack((sys.executable, "-m", "django"), 1, **_WITH_FLOOR, **AS_SHIPPED) as servers:
        costs = asyncio.run(run(servers, rounds))
    verdicts = Verdicts()
    print(f"Mean CPU time of {costs.counts[FLOOR]:,} requests of each kind")
    for where, counted in (("the web process", ["web"]), ("web, PostgreSQL and Redis", ["web", "stores"])):
        floor = costs.milliseconds(FLOOR, *counted)
        print(f"In {where}:\n  {FLOOR}: {floor:.2f} ms")
        for kind in list(costs.counts)[1:]:
            cost = costs.milliseconds(kind, *counted)
            figure = f"  {kind}: {cost:.2f} ms, {cost / floor:.2f} times"
            verdicts.judge(figure, f"at most {TARGET}", cost / floor <= TARGET)
    verdicts.exit()


if __name__ == "__main__":
    main()
