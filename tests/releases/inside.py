"""What runs inside an installation that has no server up, through `crawford shell`."""

import json

import time_machine
from django.test import Client

from players.authentication import digest_of
from players.models import Player, Token
from tests.matches.factories import act, make_match, terms_of
from tournaments.brackets.models import Pairing, Tournament
from tournaments.matches.hosting.instants import from_ms
from tournaments.matches.models import Match, Uptime

_OF_A_MATCH = ("", "dice/", "export.json", "analysis/", "transcript/")
_OF_AN_EVENT = ("", "entries/", "pairings/", "standings/", "places/", "prizes/", "pools/")
_OF_THE_YEAR = (
    *(f"clubs/anchor/{route}" for route in ("", "members/", "ratings/", "results/", "announcements/")),
    *(f"seasons/autumn/{route}" for route in ("", "standings/")),
    "festivals/the-open/",
)


def leave_work_undone():
    """As a power cut would: a bot is to move, and a match has ended that its event has yet to take in."""
    players = [Player.objects.get(username=name) for name in ("ana", "bot-easy")]
    act(make_match(terms_of("hypergammon", 1), players))
    act(Pairing.objects.open().get(tournament__slug="single-elimination").match, "forfeit")


def name_the_tokens():
    """So that no file need hold what looks like a secret."""
    for token in Token.objects.all():
        token.digest = digest_of(f"sample-token-{token.user.username}")
        token.save()


def print_answers():
    """What the API says of everything stored, with the clock stopped at the server's last heartbeat."""
    paths = [
        "presets/",
        "ratings/",
        *_OF_THE_YEAR,
        *(f"players/{name}/ratings/" for name in Player.objects.values_list("username", flat=True)),
        *(f"matches/{match.pk}/{route}" for match in Match.objects.all() for route in _OF_A_MATCH),
        *(f"tournaments/{each.slug}/{route}" for each in Tournament.objects.all() for route in _OF_AN_EVENT),
    ]
    with time_machine.travel(from_ms(Uptime.objects.get().seen), tick=False):
        client = Client()
        responses = {path: client.get(f"/api/v1/{path}") for path in paths}
    print(json.dumps({path: each.json() for path, each in responses.items() if each.status_code == 200}))
