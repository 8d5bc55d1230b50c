"""How an event's costs grow with its field, in CPU time, on a scratch SQLite file."""

# ruff: noqa: E402
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from statistics import median
from uuid import uuid4

import django

_folder = tempfile.TemporaryDirectory(prefix="crawford-bench-")
os.environ.update(
    DJANGO_SETTINGS_MODULE="config.settings", CRAWFORD_DATA_DIR=_folder.name, DATABASE_URL="", REDIS_URL=""
)
django.setup()

from django.core.management import call_command
from django.test import Client

from benchmarks.verdicts import Verdicts
from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.lifecycle.advancing import advance
from tournaments.brackets.services.results import recording

TENFOLD = {"round_robin": (102, 1020)}  # in groups of 51. The rest are 410 and 4,096
FORMATS = ("single_elimination", "double_elimination", "consolation", "swiss", "round_robin")
RESULTS = 15
SHOWINGS = 3
MOST_FOR_TENFOLD = 12
MOST_FOR_A_RESULT = 2

Costs = Mapping[str, float]


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


class Director:
    def __init__(self) -> None:
        self.user = User.objects.create_user("organiser", is_organiser=True)
        self.browser = Client(SERVER_NAME="localhost")
        self.browser.force_login(self.user)

    def start(self, kind: str, entrants: int) -> Tournament:
        stage = {"format": kind, **({"groups": entrants // 51} if kind == "round_robin" else {})}
        tournament = setup.create(self.user, {"name": "Open", "slug": uuid4().hex, "play": "board"}, [stage])
        joining.enter_many(self.user, tournament, [Entrant(name=f"Player {n}") for n in range(entrants)])
        return running.start(self.user, tournament)

    def result(self, tournament: Tournament) -> float:
        """Recording it, moving the players on, and giving out the table."""
        pairing = tournament.pairings.open().exclude(table=None)[0]
        winner = pairing.entries[0].pk
        recorded = seconds(partial(recording.enter, self.user, pairing, winner))
        return recorded + seconds(partial(advance, tournament.pk))

    def first_look(self, tournament: Tournament, path: str) -> float:
        """After a change, so that nothing that is kept for an edition can answer."""
        self.result(tournament)
        return seconds(partial(self.fetch, path))

    def fetch(self, path: str) -> None:
        if (status := self.browser.get(path).status_code) != 200:
            raise RuntimeError(f"{path} answered {status}.")

    def draw_and_show(self, kind: str, entrants: int) -> Costs:
        tournament = self.start(kind, entrants)
        page, desk = tournament.get_absolute_url(), f"/admin/brackets/tournament/{tournament.pk}/"
        paths = {"page": page, "standings": f"{page}standings/", "desk": desk, "print": f"{page}print/"}
        costs = {"draw": seconds(partial(advance, tournament.pk))}
        for name, path in paths.items():
            costs[name] = min(self.first_look(tournament, path) for _ in range(SHOWINGS))
        return costs

    def results(self, kind: str, sizes: tuple[int, int]) -> list[Costs]:
        """The two events take turns, so that both meet the same database and the same machine."""
        events = [self.start(kind, entrants) for entrants in sizes]
        taken: list[defaultdict[str, list[float]]] = [defaultdict(list) for _ in events]
        for tournament in events:
            advance(tournament.pk)
        for _ in range(RESULTS):
            for tournament, times in zip(events, taken, strict=True):
                times["result"].append(result := self.result(tournament))
                page = seconds(partial(self.fetch, tournament.get_absolute_url()))
                times["result and page"].append(result + page)
        return [{name: median(each) for name, each in times.items()} for times in taken]


def compare(verdicts: Verdicts, small: Costs, large: Costs, most: float) -> None:
    for name, cost in small.items():
        ratio = large[name] / cost
        figure = f"  {name:15} {cost * 1000:6.0f} ms, {large[name] * 1000:6.0f} ms: {ratio:4.1f} times"
        verdicts.judge(figure, f"at most {most}", ratio <= most)


def main() -> None:
    verdicts = Verdicts()
    call_command("migrate", verbosity=0)
    director = Director()
    director.draw_and_show("single_elimination", 32)  # loads the templates
    for kind in FORMATS:
        small, large = TENFOLD.get(kind, (410, 4096))
        print(f"{kind}, {small:,} and {large:,} entrants")
        costs = [director.draw_and_show(kind, entrants) for entrants in (small, large)]
        compare(verdicts, costs[0], costs[1], MOST_FOR_TENFOLD)
        if kind not in TENFOLD:
            print(f"{kind}, 128 and 4,096 entrants")
            costs = director.results(kind, (128, 4096))
            compare(verdicts, costs[0], costs[1], MOST_FOR_A_RESULT)
    verdicts.exit()


if __name__ == "__main__":
    main()
