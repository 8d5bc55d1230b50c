"""The demo's club: a history, a season under way, and next week's event. Its people are invented."""

import random
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries.arrivals import arrive
from tournaments.brackets.services.lifecycle import advancing, copying, running, setup
from tournaments.brackets.services.results import recording
from tournaments.clubs.models import Club
from tournaments.clubs.services import clubs
from tournaments.core.slugs import free_slug_in
from tournaments.rosters.history import importing
from tournaments.rosters.history.reading import read_history
from tournaments.seasons import services as seasons
from tournaments.seasons.models import Season
from tournaments.seasons.schemes import SCHEMES

NAMES = (
    *("Ada Anchor", "Ben Blot", "Cleo Cube", "Dev Doubles", "Edda Prime"),
    *("Finn Fan", "Gia Gammon", "Hugo Hit", "Ines Pip", "Jo Joker"),
)
#: Gives the page of likely duplicates something to show.
MISSPELT = "Gia Gamon"
PAST_WEEKS, NIGHTS, FIELD = 30, 4, 8


@transaction.atomic
def set_up(organiser: User) -> Club:
    if club := Club.objects.filter(directors=organiser).order_by("pk").first():
        return club
    rng, about = random.Random(1), "An invented club, with invented players and results, to try things on."
    club = clubs.create(organiser, "Example Club", free_slug_in(Club, "Example Club", "club"), about)
    importing.apply(organiser, club, read_history(_history(rng)))
    named = {"name": "Club championship", "slug": free_slug_in(Season, "Club championship", "season")}
    season = seasons.create(organiser, {**named, "club": club, "points": SCHEMES["vienna"].scheme.to_json()})
    first = {
        "name": "Club night 1",
        "slug": free_slug_in(Tournament, "Club night 1", "event"),
        "season": season,
    }
    event = setup.create(organiser, {**first, "play": "board", "length": 5})
    members = [member.player for member in club.members.exclude(player__name=MISSPELT).order_by("pk")]
    for _night in range(NIGHTS):
        arrive(organiser, event, rng.sample(members, FIELD))
        _play(organiser, event, rng)
        event = copying.copy(organiser, event)
    return club


def _history(rng: random.Random) -> str:
    today = timezone.localdate()
    rows = ["Date,Winner,Loser,Length", f"{today - timedelta(weeks=2)},{MISSPELT},{NAMES[0]},5"]
    for week in range(PAST_WEEKS, 0, -1):
        for _match in range(4):
            rows.append(",".join([str(today - timedelta(weeks=week)), *rng.sample(NAMES, 2), "5"]))
    return "\n".join(rows)


def _play(organiser: User, event: Tournament, rng: random.Random) -> None:
    running.start(organiser, event)
    advancing.advance(event.pk)
    while ready := list(event.pairings.open()):
        for pairing in ready:
            seat, lost = rng.randrange(2), rng.randrange(5)
            recording.enter(organiser, pairing, pairing.entries[seat].pk, (lost, 5) if seat else (5, lost))
        advancing.advance(event.pk)
