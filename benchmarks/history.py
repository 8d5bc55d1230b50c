"""What ten times the stored matches does to every page and route, in CPU time on PostgreSQL.

The routes are those of `tests/routes/tables/`. Events, logs, analyses and rated results grow with the
matches, and so do the pasts of the player and the organiser who ask.
"""

import argparse
import logging
import os
import tempfile
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

import django
from django.conf import settings

from benchmarks.verdicts import Verdicts
from tests.support.services import Postgres

if TYPE_CHECKING:
    from benchmarks.serving.routes import Cost

TARGET = 1.5
MATCHES_A_NIGHT = 10
SHOWN = 12


def set_up_django(folder: str, database_url: str) -> None:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings",
        CRAWFORD_DATA_DIR=folder,
        CRAWFORD_RATE_LIMITS="off",
        CRAWFORD_URL="",
        DATABASE_URL=database_url,
        REDIS_URL="",
        EMAIL_URL="",
        OPENBLAS_NUM_THREADS="1",
    )
    # Hashing a password properly would mask all else that a sign-in does.
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.EMAIL_ENABLED = True
    django.setup()
    logging.getLogger("django.request").disabled = True  # /healthz would report each time that no worker runs


def judge(costs: Sequence["Cost"], verdicts: Verdicts) -> None:
    """Every request is held to the target. The worst come first."""
    for number, cost in enumerate(costs):
        figure = f"{cost.route}: {cost.small:.1f} ms, then {cost.large:.1f} ms: {cost.ratio:.2f} times"
        if number < SHOWN or cost.ratio > TARGET:
            verdicts.judge(figure, f"at most {TARGET}", cost.ratio <= TARGET)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000, help="in the smaller database")
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--only", default="", help="a part of the paths to measure")
    asked, verdicts = parser.parse_args(), Verdicts()
    with Postgres() as postgres, tempfile.TemporaryDirectory(prefix="crawford-bench-") as folder:
        set_up_django(folder, postgres.create_database())
        routes = import_module("benchmarks.serving.routes")  # it needs the models
        measured = routes.costs(postgres.url(), asked.matches // MATCHES_A_NIGHT, asked.repeats, asked.only)
        costs = sorted(measured, key=lambda cost: -cost.ratio)
    if not costs:
        parser.error(f"No path holds {asked.only!r}.")
    print(f"{len(costs)} requests, at {asked.matches:,} and then {10 * asked.matches:,} stored matches")
    middle = costs[len(costs) // 2].ratio
    print(f"Medians of {asked.repeats}. The middle ratio is {middle:.2f}, and the worst are:")
    judge(costs, verdicts)
    verdicts.exit()


if __name__ == "__main__":
    main()
