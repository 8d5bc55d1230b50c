"""What an announcement to 4,096 people costs its director, and a move at another table.

It runs what docker-compose.yml starts, or with `--laptop` one process on SQLite, on the default settings.
Spells of moves with and without an announcement alternate, so that the machine's swings fall on both.
"""

import argparse
import asyncio
from datetime import datetime
from statistics import median
from typing import Any

import uvloop

from benchmarks.load import IDLE_PACE, Hall, Outcome, stolen
from benchmarks.serving.stack import AS_SHIPPED, CONCURRENCY, WEB_WORKERS, accounts, ports, serving, stack
from benchmarks.serving.wire import SECONDS_TO_ANSWER, Caller
from benchmarks.verdicts import Verdicts
from tests.support.site import CRAWFORD, Site

PEOPLE = 4096
TARGET = 1.2
#: "At once": as many times as long as an announcement to two.
ANSWER_TARGET = 2
SECONDS_A_SPELL = 3

#: Prints a token of the last to be told.
_FILL = f"""
from players.models import Player, User
from players.services.tokens import issue_token
from tournaments.brackets.models import Entry, Tournament
users = User.objects.bulk_create(User(username=f"reader{{n}}") for n in range({PEOPLE}))
players = Player.objects.bulk_create(Player(user=u, username=u.username, name=u.username) for u in users)
for slug, field in (("large", players), ("small", players[:2])):
    event = Tournament.objects.get(slug=slug)
    Entry.objects.bulk_create(Entry(tournament=event, player=player) for player in field)
print(issue_token(users[-1])[1])
"""


async def seconds_to_reach(reader: Caller, announcement: dict[str, Any]) -> float:
    made = datetime.fromisoformat(announcement["created_at"])
    async with asyncio.timeout(SECONDS_TO_ANSWER):
        while True:
            for notice in (await reader.get("me/notices/?limit=1"))["results"]:
                if (told := datetime.fromisoformat(notice["created_at"])) > made:
                    return (told - made).total_seconds()
            await asyncio.sleep(0.5)


async def run(site: Site, rounds: int) -> Verdicts:
    organiser, verdicts = site.organiser(), Verdicts()
    for slug in ("large", "small"):
        organiser.post("tournaments/", name=slug, slug=slug)
    last_reader = site.shell(_FILL).strip()
    hall = Hall(ports(site), accounts(site, 2))
    answers: dict[str, list[float]] = {"large": [], "small": []}

    async def announce(slug: str) -> Any:
        director = Caller(site.web.port, organiser.token)
        made = await director.post(f"tournaments/{slug}/announcements/", text="Lunch is at one.")
        answers[slug].append(director.seconds)
        director.close()
        return made

    await hall.grow_to(1)
    await hall.play(2, IDLE_PACE)
    idle, beside, spreads = Outcome(), Outcome(), []
    stolen()
    for _ in range(rounds):
        _add(idle, await hall.play(SECONDS_A_SPELL, IDLE_PACE))
        outcome, made = await asyncio.gather(hall.play(SECONDS_A_SPELL, IDLE_PACE), announce("large"))
        _add(beside, outcome)
        spreads.append(await seconds_to_reach(reader := Caller(site.web.port, last_reader), made))
        reader.close()
        await asyncio.gather(hall.play(1, IDLE_PACE), announce("small"))
    large, small = (median(answers[slug]) for slug in ("large", "small"))
    figure = f"The answer: {1000 * large:.0f} ms, {large / small:.2f} times that of an announcement to two"
    verdicts.judge(figure, f"at most {ANSWER_TARGET}", large / small <= ANSWER_TARGET)
    print(f"All {PEOPLE:,} had it after {median(spreads):.1f} s")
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
    parser.add_argument("--laptop", action="store_true")
    asked = parser.parse_args()
    if asked.laptop:
        with serving(CRAWFORD, 1, **AS_SHIPPED) as site:
            verdicts = uvloop.run(run(site, asked.rounds))
    else:
        with stack(CRAWFORD, WEB_WORKERS, **AS_SHIPPED) as servers:
            servers.site.add_worker(CONCURRENCY).start()
            verdicts = uvloop.run(run(servers.site, asked.rounds))
    verdicts.exit()


if __name__ == "__main__":
    main()
