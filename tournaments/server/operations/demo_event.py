"""What `crawford serve --demo` sets up: an organiser to sign in as, and a bot tournament to watch."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from django.db import transaction

from engine.bots.levels import LEVELS, offered
from engine.rules.rules import Rules
from players.models import User
from players.selectors import find_player
from tournaments.brackets.models import AuditRecord, Tournament
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.locking import lock_event

ENTRANTS = 8
_SETTINGS = {
    "name": "Bot Cup",
    "description": "Eight bots play a knock-out. Open any match to watch it move by move.",
    "play": "hosted",
    "preset": "standard",
    "bot_pace": 1,
}
_STAGES = [
    {"format": "single_elimination", "third_place": True, "by_round": [{"from_final": 0, "length": 5}]}
]


@dataclass(frozen=True, slots=True)
class Demo:
    username: str
    password: str | None  # known only when it has just been made
    tournament: Tournament


@transaction.atomic
def set_up() -> Demo:
    """It is found again by its audit record, so it never takes over an account or event of its name."""
    made = AuditRecord.objects.filter(action="demo", actor__isnull=False).first()
    if made is None or made.actor is None:
        password = secrets.token_urlsafe(12)
        username = next(name for name in _numbered("organiser") if find_player(name) is None)
        organiser = User.objects.create_superuser(username, password=password, name="Organiser")
        return Demo(username, password, _start_cup(organiser))
    return Demo(made.actor.username, None, made.tournament)


def _start_cup(organiser: User) -> Tournament:
    slug = next(
        slug for slug in _numbered("bot-cup") if not Tournament.objects.filter(slug__iexact=slug).exists()
    )
    tournament = setup.create(organiser, {**_SETTINGS, "slug": slug}, _STAGES)
    levels = [level for level in LEVELS if offered(level, Rules())]
    joining.enter_many(organiser, tournament, [Entrant(bot=levels[n % len(levels)]) for n in range(ENTRANTS)])
    with lock_event(tournament.pk, organiser) as edit:
        edit.log("demo")
    return running.start(organiser, tournament)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
