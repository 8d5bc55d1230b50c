"""Whether a second worker speeds up a bot tournament, and whether analysis slows a bot's replies."""

import argparse
import asyncio
import time
from collections.abc import Sequence
from statistics import median

from benchmarks.serving.sitting import Sitting
from benchmarks.serving.stack import Meter, Stack, accounts, ports, serving, stack
from benchmarks.verdicts import Verdicts, percentile
from tests.support.client import Client
from tests.support.processes import wait_for
from tests.support.site import Site

SPEED_UP = 1.5
#: What "does not slow" allows: two runs of replies differ by nearly this with nothing else going on.
SLOW_DOWN = 1.2
LENGTH = 25
BACKLOG, BACKLOG_ACTIONS = 12, 80
#: A player's pause before each action, in which the machine is left to the analysis.
PAUSE = 0.02


def play_tournament(servers: Stack, organiser: Client, level: str, bots: int) -> float:
    """Returns moves a second from the start to the champion, since the dice decide how many there are."""
    site = servers.site
    slug = f"{level}-{len(site.workers)}"
    stages = [{"format": "round_robin"}]
    organiser.post(
        "tournaments/", name=slug, slug=slug, preset="standard", length=1, play="hosted", stages=stages
    )
    path = f"tournaments/{slug}/"
    for _ in range(bots):
        organiser.post(f"{path}entries/", bot=level)
    meter = Meter(workers=site.workers, stores=[servers.postgres, servers.redis])
    began = time.monotonic()
    organiser.post(f"{path}start/")
    wait_for(lambda: organiser.get(path)["status"] == "finished", slug, timeout=900, interval=0.25)
    seconds, used = time.monotonic() - began, meter.read()
    matches = [pairing["match"] for pairing in organiser.all(f"{path}pairings/") if pairing["match"]]
    events = [event["type"] for match in matches for event in organiser.all(f"matches/{match}/events/")]
    moves = events.count("move")
    cpu = ", ".join(f"{name} {1000 * spent / moves:.1f} ms" for name, spent in used.items())
    played = f"{len(matches)} matches, {moves:,} moves in {seconds:.1f} s"
    print(f"  {len(site.workers)} working: {played}. CPU a move: {cpu}", flush=True)
    return moves / seconds


def second_worker(servers: Stack, levels: list[str], bots: int, verdicts: Verdicts) -> None:
    site = servers.site
    organiser = site.organiser()
    rates: dict[str, list[float]] = {level: [] for level in levels}
    for _ in range(2):
        site.add_worker(concurrency=1, analysts=0).start()
        time.sleep(3)  # it says that it is working a moment before its processes are
        for level in levels:
            print(f"A round robin of {bots} {level} bots")
            rates[level].append(play_tournament(servers, organiser, level, bots))
    for level, (one, two) in rates.items():
        figure = f"{level.title()} bots: {one:.0f} moves a second, then {two:.0f}: {two / one:.2f} times"
        verdicts.judge(figure, f"at least {SPEED_UP}", two / one >= SPEED_UP)


async def replies(sitting: Sitting, count: int) -> list[float]:
    """Seconds from sending a move to seeing the bot's first action on the stream."""
    seconds: list[float] = []
    while len(seconds) < count:
        await sitting.begin("no-cube", LENGTH)
        watcher = await sitting.watch()
        while len(seconds) < count and not sitting.over:
            await sitting.wait_for_bot(watcher)
            await asyncio.sleep(PAUSE)
            began = time.perf_counter()
            if not sitting.over and await sitting.act() and sitting.waits_for_bot:
                await watcher.reach(sitting.match["seq"] + 1)
                seconds.append(time.perf_counter() - began)
        watcher.close()
    return seconds


async def analysed(sittings: Sequence[Sitting]) -> int:
    answers = [await sitting.callers[0].get(f"{sitting.path}analysis/") for sitting in sittings]
    return sum(answer["status"] != "pending" for answer in answers)


async def replies_beside_analysis(site: Site, name: str, count: int, verdicts: Verdicts) -> None:
    people = accounts(site, 2)
    player = Sitting(ports(site), people[:1], "bot-easy")  # the quickest bot, so that a delay shows most
    backlog = [Sitting(ports(site), people) for _ in range(BACKLOG)]
    for sitting in backlog:
        await sitting.begin("no-cube", LENGTH)
        for _ in range(BACKLOG_ACTIONS):
            await sitting.act()
    await replies(player, 20)
    alone = await replies(player, count)
    for sitting in backlog:
        await sitting.send({"seq": sitting.match["seq"], "action": "forfeit"})
    while not await analysed(backlog[:1]):
        await asyncio.sleep(0.25)
    beside = await replies(player, count)
    assert await analysed(backlog) < BACKLOG, "The analysis ran dry, so some replies had no rival."
    ratio = median(beside) / median(alone)
    verdicts.judge(
        f"{name}: a reply takes {_spread(alone)}, and beside analysis {_spread(beside)}: {ratio:.2f} times",
        f"a median of at most {SLOW_DOWN} times",
        ratio <= SLOW_DOWN,
    )


def _spread(seconds: list[float]) -> str:
    return f"{1000 * median(seconds):.1f} ms (p95 {1000 * percentile(seconds, 0.95):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", default=["easy", "hard"])
    parser.add_argument("--bots", type=int, default=6)
    parser.add_argument("--replies", type=int, default=200)
    asked, verdicts = parser.parse_args(), Verdicts()
    with stack() as servers:
        second_worker(servers, asked.levels, asked.bots, verdicts)
    with stack() as servers:
        servers.site.add_worker().start()
        asyncio.run(replies_beside_analysis(servers.site, "On a server", asked.replies, verdicts))
    with serving() as site:
        asyncio.run(replies_beside_analysis(site, "On a laptop", asked.replies, verdicts))
    verdicts.exit()


if __name__ == "__main__":
    main()
