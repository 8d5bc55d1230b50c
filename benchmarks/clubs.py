"""What a club's history costs as it grows tenfold: importing it, and the club's pages afterwards."""

import random
import statistics
import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from benchmarks.ratings import milliseconds  # which sets Django up, on a database of its own

# isort: split
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from benchmarks.verdicts import Verdicts
from players.models import User
from tournaments.clubs.models import Club
from tournaments.clubs.services import clubs
from tournaments.ratings.services.ledger import replay_club

SIZES = (5_000, 50_000)
PLAYERS = 200
IMPORTS, VIEWS = 3, 15
IMPORT_TARGET, PAGE_TARGET = 12, 1.5


def history(size: int) -> bytes:
    """The same people and ten years at either size."""
    rng = random.Random(size)
    names = [f"Player {chr(65 + number % 26)}{chr(97 + number // 26)}é" for number in range(PLAYERS)]
    days = (date(2015, 1, 1) + timedelta(3650 * row // size) for row in range(size))
    rows = (f"{day:%d/%m/%Y},{','.join(rng.sample(names, 2))},{rng.choice((3, 5, 7))}" for day in days)
    return "\n".join(["Date,Winner,Loser,Length", *rows]).encode()


def import_seconds(client: Client, club: Club, file: bytes, size: int) -> float:
    start = time.process_time()
    answer = client.post(f"/api/v1/clubs/{club.slug}/results/", {"file": SimpleUploadedFile("all.csv", file)})
    spent = time.process_time() - start
    assert answer.json()["counts"]["new"] == size, answer.json()
    return spent


def pages(client: Client, club: Club) -> dict[str, Callable[[], None]]:
    def get(path: str) -> None:
        assert client.get(path).status_code == 200

    paths = {
        "The club's page": club.get_absolute_url(),
        "Its ratings": f"{club.get_absolute_url()}ratings/",
        "Its ratings in the API": f"/api/v1/clubs/{club.slug}/ratings/",
        "Its members at the desk": f"/admin/clubs/club/{club.pk}/members/",
        "Its history at the desk": f"/admin/clubs/club/{club.pk}/history/",
    }
    return {name: partial(get, path) for name, path in paths.items()}


def main() -> None:
    verdicts, client = Verdicts(), Client()
    call_command("migrate", verbosity=0)
    client.force_login(director := User.objects.create_user("director", is_organiser=True))
    seconds: dict[int, list[float]] = {size: [] for size in SIZES}
    latest = {}
    for turn in range(IMPORTS):
        for size in SIZES:
            latest[size] = clubs.create(director, "Club", f"club-{size}-{turn}")
            seconds[size].append(import_seconds(client, latest[size], history(size), size))
    print(f"{PLAYERS} players, {SIZES[0]:,} then {SIZES[1]:,} results; medians of {IMPORTS} and {{VIEWS}}")
    small, large = (statistics.median(seconds[size]) for size in SIZES)
    figure = f"Importing: {small:.2f} s, then {large:.2f} s: {large / small:.1f} times"
    verdicts.judge(figure, f"at most {IMPORT_TARGET}", large / small <= IMPORT_TARGET)
    short, long = (pages(client, latest[size]) for size in SIZES)
    for name in short:
        turns = [(milliseconds(short[name], 1), milliseconds(long[name], 1)) for _ in range(VIEWS)]
        small, large = map(statistics.median, zip(*turns, strict=True))
        figure = f"{name}: {small:.1f} ms, then {large:.1f} ms: {large / small:.2f} times"
        verdicts.judge(figure, f"at most {PAGE_TARGET}", large / small <= PAGE_TARGET)
    again = milliseconds(lambda: replay_club(latest[SIZES[1]].pk), IMPORTS)
    print(
        f"Working the larger club's ratings out again, as a correction or a merge does: {again / 1000:.2f} s"
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
