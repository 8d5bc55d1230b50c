"""What drawing and storing a field costs as it grows tenfold, in CPU time, on a scratch SQLite file."""

# ruff: noqa: E402
import os
import tempfile
import time
from typing import NamedTuple
from uuid import uuid4

import django

_folder = tempfile.TemporaryDirectory(prefix="crawford-bench-")
os.environ.update(
    DJANGO_SETTINGS_MODULE="config.settings", CRAWFORD_DATA_DIR=_folder.name, DATABASE_URL="", REDIS_URL=""
)
django.setup()

from django.core.management import call_command

from benchmarks.verdicts import Verdicts
from players.models import User
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.lifecycle.advancing import advance
from tournaments.brackets.services.results import recording

FORMATS = ("single_elimination", "double_elimination", "swiss")
SMALL, LARGE = 410, 4096
REPEATS = 2
TARGET = 15


class Cost(NamedTuple):
    draw: float  # from the started event to stored pairings with their tables
    result: float  # one result, and the advance that follows it


def measure(organiser: User, kind: str, entrants: int) -> Cost:
    settings = {"name": "Open", "slug": uuid4().hex, "play": "board"}
    tournament = setup.create(organiser, settings, [{"format": kind}])
    joining.enter_many(organiser, tournament, [Entrant(name=f"Player {n}") for n in range(entrants)])
    running.start(organiser, tournament)
    started = time.process_time()
    advance(tournament.pk)
    drawn = time.process_time()
    pairing = tournament.pairings.open().exclude(table=None)[0]
    recording.enter(organiser, pairing, pairing.entries[0].pk)
    advance(tournament.pk)
    return Cost(drawn - started, time.process_time() - drawn)


def main() -> None:
    verdicts = Verdicts()
    call_command("migrate", verbosity=0)
    organiser = User.objects.create_user("organiser", is_organiser=True)
    for kind in FORMATS:
        small, large = (
            min(measure(organiser, kind, size) for _ in range(REPEATS)) for size in (SMALL, LARGE)
        )
        print(kind)
        for size, cost in ((SMALL, small), (LARGE, large)):
            print(f"  {size:5,}: draw {cost.draw * 1000:5.0f} ms, one result {cost.result * 1000:4.0f} ms")
        ratio = large.draw / small.draw
        verdicts.judge(f"  ratio of the draws {ratio:.1f}", f"at most {TARGET}", ratio <= TARGET)
    verdicts.exit()


if __name__ == "__main__":
    main()
