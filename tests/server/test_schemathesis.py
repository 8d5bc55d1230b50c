"""Schemathesis against our own schema: no request earns a 5xx, and answers are as the schema says.

Requests go in-process, so that both databases are tried, and each is rolled back, so that all of them meet
the same tournaments and matches. CRAWFORD_FUZZ_EXAMPLES asks for a longer search.
"""

import os
import random

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, connection, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.players.factories import api_as, make_user, token_for

EXAMPLES = int(os.environ.get("CRAWFORD_FUZZ_EXAMPLES", 20))
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
#: Values that get past the first look-up, which random ones hardly ever do.
KNOWN = {
    "preset": ["standard", "tavli", "money"],
    "opponent": ["bot-easy", "anna", "@link", "@screen"],
    "username": ["anna", "olga", "bot-easy"],
    "player": ["anna", "olga"],
    "slug": ["open", "boards", "hosted"],
}


@pytest.fixture(scope="module")
def schema():
    loaded = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
    loaded.app = WSGIHandler()
    return loaded


@pytest.fixture
def keep_connection():
    """As Django's own test client does, or a request's end would close the test's transaction."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def world(db, worker, settings):
    """An organiser who also plays, events open and under way, and matches in play and over."""
    settings.RATE_LIMITS = False
    olga = make_user("olga", is_organiser=True)
    make_user("anna")
    api = api_as(olga)

    def post(path, **body):
        response = api.post(f"/api/v1/{path}", body)
        assert response.status_code < 300, response.content
        worker.drain()
        return response.json() if response.content else None

    def listed(path):
        return api.get(f"/api/v1/{path}").json()["results"]

    post("clubs/", name="Open", slug="open")
    post("clubs/open/members/", player="anna")
    post("clubs/open/results/", text="Date,Winner,Loser,Length\n2025-03-04,anna,Boris,5")
    ids = {"matches": [], "pairings": [], "entries": []}
    for slug, play, kind in (
        ("open", "board", "swiss"),
        ("boards", "board", "consolation"),
        ("hosted", "hosted", "round_robin"),
    ):
        post("tournaments/", name=slug, slug=slug, preset="standard", play=play, stages=[{"format": kind}])
        third = {"bot": "easy"} if play == "hosted" else {"name": "Boris"}
        for entry in ({"player": "olga"}, {"player": "anna"}, third):
            ids["entries"].append(post(f"tournaments/{slug}/entries/", **entry)["id"])
        if slug != "open":
            post(f"tournaments/{slug}/start/")
            ids["pairings"] += [pairing["id"] for pairing in listed(f"tournaments/{slug}/pairings/")]
    for last_action in ("ready", "forfeit"):
        match = post("matches/", preset="standard", opponent="bot-easy")
        for action in dict.fromkeys(["ready", last_action]):
            seq = api.get(f"/api/v1/matches/{match['id']}/").json()["seq"]
            post(f"matches/{match['id']}/actions/", seq=seq, action=action)
        ids["matches"].append(match["id"])
    ids["matches"] += [match["id"] for match in listed("me/matches/")]
    return token_for(olga), ids


def make_plausible(case, ids, chance):
    """Swap most of the generated names and ids for real ones, and leave the rest as they are."""
    words = case.path.split("/")
    for name in case.path_parameters or {}:
        real = KNOWN.get(name) or ids.get(words[words.index(f"{{{name}}}") - 1]) or [0, 1, 2]
        if chance.random() < 0.85:
            case.path_parameters[name] = chance.choice(real)
    known = KNOWN | dict.fromkeys(["winner", "entry"], ids["entries"]) | {"seq": range(12)}
    for name in case.body if isinstance(case.body, dict) else ():
        if name in known and chance.random() < 0.7:
            case.body[name] = chance.choice(known[name])


def search(operation, token, ids):
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]), st.integers())
    def send(case, seed):
        make_plausible(case, ids, random.Random(seed))
        with transaction.atomic():
            case.call_and_validate(headers=headers, checks=CHECKS)
            connection.set_rollback(True)

    send()


def test_no_route_answers_5xx_or_departs_from_the_schema(schema, world, keep_connection, subtests):
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 30
    for operation in operations:
        if not operation.path.endswith("/stream/"):  # they are not Django's, and never end
            with subtests.test(operation.label):
                search(operation, *world)
