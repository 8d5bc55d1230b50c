"""What an announcement to 4,096 people costs its director, and a move at another table.

It runs what docker-compose.yml starts, on the default settings. Spells of moves with and without an
announcement alternate, so that the machine's own swings fall on both.
"""

import argparse
import asyncio
from functools import partial
from statistics import median

import psycopg
import uvloop

from benchmarks.load import IDLE_PACE, Hall, Outcome, stolen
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
from benchmarks.serving.wire import Caller
from benchmarks.verdicts import Verdicts
from tests.support.processes import wait_for
from tests.support.site import CRAWFORD

PEOPLE = 4096
TARGET = 1.2
#: "At once": as many times as long as an announcement to two.
ANSWER_TARGET = 2
SECONDS_A_SPELL = 3

_FILL = f"""
from players.models import Player, User
from tournaments.brackets.models import Entry, Tournament
users = User.objects.bulk_create(User(username=f"reader{{n}}") for n in range({PEOPLE}))
players = Player.objects.bulk_create(Player(user=u, username=u.username, name=u.username) for u in users)
for slug, field in (("large", players), ("small", players[:2])):
    event = Tournament.objects.get(slug=slug)
    Entry.objects.bulk_create(Entry(tournament=event, player=player) for player in field)
"""
_SPREAD = """
    SELECT count(*), extract(epoch FROM max(notice.created_at) - min(made.created_at))
    FROM notifications_notice notice JOIN notifications_announcement made ON made.id = notice.announcement_id
    WHERE made.id = %s
"""


async def run(servers: Stack, rounds: int) -> Verdicts:
    site, verdicts = servers.site, Verdicts()
    organiser = site.organiser()
    for slug in ("large", "small"):
        organiser.post("tournaments/", name=slug, slug=slug)
    site.shell(_FILL)
    director, hall = Caller(site.web.port, organiser.token), Hall(ports(site), accounts(site, 2))
    answers: dict[str, list[float]] = {"large": [], "small": []}

    async def announce(slug: str) -> int:
        made = await director.post(f"tournaments/{slug}/announcements/", text="Lunch is at one.")
        answers[slug].append(director.seconds)
        return int(made["id"])

    await hall.grow_to(1)
    await hall.play(2, IDLE_PACE)
    idle, beside, spreads = Outcome(), Outcome(), []
    meter = Meter(web=site.webs, PostgreSQL=[servers.postgres], Redis=[servers.redis], worker=site.workers)
    stolen()
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:

        def spread(made: int) -> float | None:
            [(count, seconds)] = database.execute(_SPREAD, [made]).fetchall()
            return float(seconds) if count == PEOPLE else None

        extra = []
        for _ in range(rounds):
            meter.read()
            _add(idle, await hall.play(SECONDS_A_SPELL, IDLE_PACE))
            usual = sum(meter.read().values())
            outcome, made = await asyncio.gather(hall.play(SECONDS_A_SPELL, IDLE_PACE), announce("large"))
            extra.append(sum(meter.read().values()) - usual)
            _add(beside, outcome)
            spreads.append(wait_for(partial(spread, made), "everyone's notice", interval=0.5))
            await announce("small")
    large, small = (median(answers[slug]) for slug in ("large", "small"))
    figure = f"The answer: {1000 * large:.0f} ms, {large / small:.2f} times that of an announcement to two"
    verdicts.judge(figure, f"at most {ANSWER_TARGET}", large / small <= ANSWER_TARGET)
    print(f"All {PEOPLE:,} had it after {median(spreads):.1f} s, for {median(extra):.2f} s of CPU")
    print(f"Moves otherwise: {idle}; {stolen()}")
    ratio = beside.p95 / idle.p95
    figure = f"Moves in the {SECONDS_A_SPELL} s after one: {beside}, {ratio:.2f} times the p95"
    verdicts.judge(figure, f"at most {TARGET}", ratio <= TARGET and not beside.errors)
    return verdicts


def _add(total: Outcome, part: Outcome) -> None:
    total.latencies += part.latencies
    total.errors += part.errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, choices=range(1, 11), metavar="1-10")
    asked = parser.parse_args()
    with stack(CRAWFORD, WEB_WORKERS, **AS_SHIPPED) as servers:
        servers.site.add_worker(CONCURRENCY).start()
        verdicts = uvloop.run(run(servers, asked.rounds))
    verdicts.exit()


if __name__ == "__main__":
    main()
