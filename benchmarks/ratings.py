"""What the rating ledger costs as it grows tenfold, in CPU time, on a scratch SQLite file."""

# ruff: noqa: E402
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from uuid import uuid4

import django

_folder = tempfile.TemporaryDirectory(prefix="crawford-bench-")
os.environ.update(
    DJANGO_SETTINGS_MODULE="config.settings",
    CRAWFORD_DATA_DIR=_folder.name,
    CRAWFORD_URL="",
    DATABASE_URL="",
    REDIS_URL="",
)
django.setup()

from django.core.management import call_command
from django.utils import timezone

from benchmarks.verdicts import Verdicts
from players.models import Player
from players.services import create_many_unregistered
from tournaments.ratings.models import Result
from tournaments.ratings.services import record, replay_all

PLAYERS = 100
SIZES = (2_000, 20_000)
REPEATS = 41
TARGET = 1.5


def milliseconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return 1000 * (time.process_time() - start)

    return statistics.median(once() for _ in range(repeats))


def grow_to(size: int, players: Sequence[Player], rng: random.Random) -> None:
    """Add history from before everything that is there."""
    start = timezone.now() - timedelta(hours=size)
    pairs = [rng.sample(players, 2) for _ in range(size - Result.objects.count())]
    Result.objects.bulk_create(
        Result(
            key=f"{size}:{n}", winner=winner, loser=loser, length=5, at=start + timedelta(hours=n), place=0
        )
        for n, (winner, loser) in enumerate(pairs)
    )
    replay_all()


def new_result(players: Sequence[Player], rng: random.Random) -> float:
    def add() -> None:
        winner, loser = rng.sample(players, 2)
        record(uuid4().hex, winner, loser, 5, timezone.now())

    return milliseconds(add)


def main() -> None:
    verdicts = Verdicts()
    call_command("migrate", verbosity=0)
    players, rng = create_many_unregistered(f"Player {n}" for n in range(PLAYERS)), random.Random(1)
    measured = []
    for size in SIZES:
        grow_to(size, players, rng)
        measured.append(new_result(players, rng))
    small, large = measured
    print(f"{PLAYERS} players, {SIZES[0]:,} then {SIZES[1]:,} results; medians of {REPEATS}")
    figure = f"A new result: {small:.1f} ms, then {large:.1f} ms: {large / small:.2f} times"
    verdicts.judge(figure, f"at most {TARGET}", large / small <= TARGET)
    oldest = Result.objects.earliest("at")
    worst = milliseconds(lambda: record(oldest.key, oldest.loser, oldest.winner, 5, oldest.at), repeats=1)
    print(f"Correcting the oldest of {SIZES[1]:,} results: {worst / 1000:.1f} s")
    verdicts.exit()


if __name__ == "__main__":
    main()
