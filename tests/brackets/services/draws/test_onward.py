"""Work follows the change: following a few results comes to the same as reading the whole stage."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.brackets.events import Event, refused
from tournaments.brackets.models import Result
from tournaments.brackets.services.entries import leaving
from tournaments.brackets.services.lifecycle import advancing, running, setup
from tournaments.brackets.services.locking import lock_event
from tournaments.brackets.services.results import corrections, recording
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.core.refusals import Invalid

pytestmark = pytest.mark.django_db

STAGES = {
    "single": {"format": "single_elimination", "third_place": True},
    "double": {"format": "double_elimination"},
    "consolation": {"format": "consolation"},
    "progressive": {"format": "consolation", "progressive": True},
    "round robin": {"format": "round_robin", "groups": 4},
    "by rounds": {"format": "round_robin", "groups": 4, "by_rounds": True},
}


def rows(event):
    return list(event.tournament.pairings.values())


@pytest.mark.parametrize("players", [11, 16])
@pytest.mark.parametrize("stage", STAGES)
def test_reading_the_whole_stage_finds_nothing_more_to_do(stage, players):
    event, chance = Event(players, STAGES[stage], rated=False), random.Random(f"{stage}{players}")
    while pairings := event.open():
        for pairing in chance.sample(pairings, min(len(pairings), chance.randint(1, 2))):
            if chance.random() < 0.12:
                recording.no_show(event.owner, pairing)
            else:
                recording.enter(event.owner, pairing, chance.choice(pairing.entry_ids))
        event.advance()
        followed = rows(event)
        with lock_event(event.tournament.pk, None) as edit:
            edit.wake()
        event.advance()
        assert rows(event) == followed
        if chance.random() < 0.1 and (pairings := event.open()):
            leaving.withdraw(event.owner, chance.choice(pairings).entry0)
            event.advance()
    assert event.status == "finished"


@pytest.mark.parametrize("stage", ["single", "double", "consolation", "progressive", "round robin"])
def test_a_result_does_not_read_the_whole_stage(stage, monkeypatch):
    event = Event(16, STAGES[stage])
    monkeypatch.delattr(advancing, "sheet_of")
    event.win("P1", "P8")
    assert event.pairing_of("P1").table is not None


def test_a_preview_leaves_the_ratings_ledger_alone():
    event = Event(2, accounts=True)
    pairing = event.win("P1")
    with CaptureQueriesContext(connection) as queries:
        corrections.preview(event.owner, pairing, Outcome(Result.Kind.PLAYED, event["P2"].pk))
    assert queries and not any("ratings_" in query["sql"] for query in queries)


def test_too_many_matches_are_refused_before_any_is_drawn(monkeypatch):
    event = Event(1024, {"format": "round_robin", "groups": 16, "double": True}, start=False)
    with refused(Invalid, "64,512 matches, and an event can have 40,000"):
        running.start(event.owner, event.tournament)
    swiss = Event(8, {"format": "swiss", "rounds": 3})
    monkeypatch.setattr("tournaments.brackets.selectors.specs.MAX_MATCHES", 12)
    with refused(Invalid, "16 matches"):
        setup.update(
            swiss.owner, swiss.tournament, {}, [{"format": "swiss", "seeding": "manual", "rounds": 4}]
        )
