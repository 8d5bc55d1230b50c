"""What a result costs in a festival of 8 events and 500 people, against one in a lone event, in CPU time."""

import random
from functools import partial
from statistics import median
from uuid import uuid4

from benchmarks.draws import seconds  # first, as it sets Django up on a scratch SQLite file

# isort: split
from django.core.management import call_command

from benchmarks.verdicts import Verdicts
from players.models import Player, User
from players.services import create_many_unregistered
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.lifecycle.advancing import advance
from tournaments.brackets.services.results import recording
from tournaments.festivals.models import Festival
from tournaments.festivals.services import setup as festivals

PEOPLE = 500
EVENTS = 8
FIELD = 128  # so each person is in about two events
TABLES = 150
RESULTS = 120
MOST = 2


def start(director: User, field: list[Player], festival: Festival | None, priority: int) -> Tournament:
    settings = {"name": "Open", "slug": uuid4().hex, "play": "board", "seed": "bench"}
    event = setup.create(director, settings | {"festival": festival, "priority": priority})
    joining.enter_many(director, event, [Entrant(player=player) for player in field])
    running.start(director, event)
    advance(event.pk)
    return event


def result(director: User, events: list[Tournament], rng: random.Random) -> float:
    """Recording it, rating it, moving the players on, and giving out the tables."""
    called = [each for event in events for each in event.pairings.open().exclude(table=None)]
    pairing = rng.choice(called)
    recorded = seconds(partial(recording.enter, director, pairing, pairing.entries[0].pk))
    return recorded + seconds(partial(advance, pairing.tournament_id))


def main() -> None:
    verdicts, rng = Verdicts(), random.Random(1)
    call_command("migrate", verbosity=0)
    director = User.objects.create_user("organiser", is_organiser=True)
    people = create_many_unregistered(f"Player {number}" for number in range(PEOPLE + FIELD))
    festival = festivals.create(director, {"name": "Open", "slug": "open", "tables": TABLES})
    everyone = rng.sample(people[:PEOPLE], PEOPLE)
    fields = [everyone[first : first + FIELD] for first in (0, 124, 248, PEOPLE - FIELD)]
    fields += [rng.sample(everyone, FIELD) for _ in range(EVENTS - len(fields))]
    shared = [start(director, field, festival, -number) for number, field in enumerate(fields)]
    lone = [start(director, people[PEOPLE:], None, 0)]
    costs = [(result(director, lone, rng), result(director, shared, rng)) for _ in range(RESULTS)]
    alone, together = (median(each) for each in zip(*costs, strict=True))
    times = f"{alone * 1000:.0f} ms alone, {together * 1000:.0f} ms in the festival"
    figure = f"A result: {times}: {together / alone:.2f} times"
    verdicts.judge(figure, f"at most {MOST}", together / alone <= MOST)
    verdicts.exit()


if __name__ == "__main__":
    main()
