"""What idle streams hold, and whether the web process and a worker grow as matches come and go."""

import argparse
import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import psutil
import psycopg

from benchmarks.serving.sitting import Sitting
from benchmarks.serving.stack import AS_SHIPPED, Account, Stack, accounts, ports, stack
from benchmarks.serving.wire import Watcher, allow_many_sockets
from benchmarks.verdicts import Verdicts
from config.environment import database
from tests.support.site import CRAWFORD

STREAMS, STREAMS_MB = 10_000, 150
WATCHED = 100
TABLES = 8
#: What "flat" allows for the allocator's slack: 5 kB a match.
FLAT_MB = 5


class Held(NamedTuple):
    megabytes: float
    threads: int
    connections: int


def held_by_web(servers: Stack) -> Held:
    """No worker runs yet, so every other connection to the database is the web process's."""
    web = psutil.Process(servers.site.web.pid)
    with psycopg.connect(servers.postgres.url()) as connection:
        others = connection.execute(
            "SELECT pid FROM pg_stat_activity WHERE datname LIKE 'crawford%'"
        ).fetchall()
    return Held(web.memory_info().rss / 1e6, web.num_threads(), len(others))


async def idle_streams(servers: Stack, people: Sequence[Account], verdicts: Verdicts) -> None:
    sittings = [Sitting(ports(servers.site), people[:2]) for _ in range(WATCHED)]
    for sitting in sittings:
        await sitting.begin("standard", 5)
        sitting.close()
    # A crowd that arrives together starts the few threads and connections that all streams share.
    first = await asyncio.gather(*(sitting.watch() for sitting in sittings))
    for watcher in first:
        watcher.close()
    await asyncio.sleep(3)
    before = held_by_web(servers)
    watchers: list[Watcher] = []
    while len(watchers) < STREAMS:
        watchers += await asyncio.gather(*(sitting.watch() for sitting in sittings))
    await asyncio.sleep(3)
    megabytes, threads, connections = (b - a for a, b in zip(before, held_by_web(servers), strict=True))
    assert not any(watcher.broken for watcher in watchers)
    pool = database(servers.postgres.url(), servers.site.folder, pooled=True)["OPTIONS"]["pool"]["max_size"]
    verdicts.judge(
        f"{STREAMS:,} idle streams add {megabytes:.1f} MB to {before.megabytes:.0f}, "
        f"{threads} threads and {connections} connections",
        f"under {STREAMS_MB} MB, no thread, and no connection beyond the shared pool's {pool}",
        megabytes < STREAMS_MB and threads <= 0 and before.connections + connections <= pool,
    )
    for watcher in watchers:
        watcher.close()


async def play_matches(sittings: Sequence[Sitting], count: int) -> None:
    """Each is a challenge to a bot, with a stream, and is played to its end."""
    tickets = iter(range(count))

    async def keep_playing(sitting: Sitting) -> None:
        for _ in tickets:
            await sitting.begin("hypergammon", 1)
            watcher = await sitting.watch()
            while not sitting.over:
                if sitting.waits_for_bot:
                    await sitting.wait_for_bot(watcher)
                else:
                    await sitting.act()
            assert sitting.match["ending"] == "played", sitting.match["ending"]
            watcher.close()

    await asyncio.gather(*map(keep_playing, sittings))


def resident(process: Any) -> float:
    """Megabytes, with its forks. Each analysis is a program of its own, which ends, and so is left out."""
    first, *rest = process.family()
    total = first.memory_info().rss
    for each in rest:
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss if each.cmdline() == first.cmdline() else 0
    return float(total / 1e6)


async def many_matches(servers: Stack, people: Sequence[Account], count: int, verdicts: Verdicts) -> None:
    site = servers.site
    processes = {"The web process": site.web, "The worker": site.add_worker().start()}
    sittings = [Sitting(ports(site), [person], "bot-easy") for person in people]
    await play_matches(sittings, count // 10)
    readings = [{name: resident(process) for name, process in processes.items()}]
    for _ in range(4):
        await play_matches(sittings, count // 4)
        readings.append({name: resident(process) for name, process in processes.items()})
    print(f"After {count // 10} matches to warm up, and after each quarter of {count:,} more:")
    for name in processes:
        series = [reading[name] for reading in readings]
        growth = series[-1] - series[0]
        figure = f"  {name}: {', '.join(f'{each:.1f}' for each in series)} MB, a change of {growth:+.1f}"
        verdicts.judge(figure, f"under {FLAT_MB} MB", growth < FLAT_MB)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="0 measures only the streams")
    count, verdicts = parser.parse_args().matches, Verdicts()
    allow_many_sockets()
    with stack(CRAWFORD, 1, **AS_SHIPPED) as servers:
        asyncio.run(idle_streams(servers, accounts(servers.site, 2), verdicts))
    if count:
        with stack() as servers:  # afresh, or what the streams left free would hide a leak
            asyncio.run(many_matches(servers, accounts(servers.site, TABLES), count, verdicts))
    verdicts.exit()


if __name__ == "__main__":
    main()
