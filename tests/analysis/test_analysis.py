from datetime import timedelta
from random import Random

import pytest
import time_machine
from django.utils import timezone

from engine.bots.player import choose_action
from engine.notation.plays import read_spans
from engine.rules.actions import Action, Kind
from tests.matches.factories import act, make_match, reload, terms_of
from tests.players.factories import bot, make_player, make_user
from tournaments.analysis import child, report, selectors
from tournaments.analysis.models import Analysis
from tournaments.analysis.overdue import overdue
from tournaments.analysis.services import analysing
from tournaments.matches.models import Match

pytestmark = pytest.mark.django_db


@pytest.fixture
def in_process(monkeypatch):
    """Skips starting a process, and lists the depth of each report."""
    depths = []
    monkeypatch.setattr(child, "build_report", lambda *job: depths.append(job[2]) or report.build(*job))
    return depths


def blunder_and_forfeit(play="6/3 6/5", **options):
    match = act(make_match(**options), Action(Kind.MOVE, read_spans(play)))
    return act(match, "forfeit", seat=0)


def analysis_of(api, match):
    return api.get(f"/api/v1/matches/{match.pk}/analysis/")


def test_a_match_is_analysed_by_a_worker_once_it_is_over(api, worker):
    match = make_match(terms_of("hypergammon", 1), channel="tournament:club")
    while match.status != "finished":
        assert analysis_of(api, match).status_code == 409
        analysing.analyse(match.pk)
        match = act(match, choose_action(("hard", "easy")[match.to_act], match.live_state().state, Random(1)))
    pending = analysis_of(api, match).json()
    assert (pending["status"], pending["pr"]) == ("pending", [None, None])
    assert selectors.awaited([match.pk])

    worker.drain(skip=())
    body = analysis_of(api, match).json()
    assert body["status"] == "done"
    assert body["engines"] == [
        {"name": "Crawford", "depth": 1, "own": True, "label": "Crawford's own network, 1-ply"}
    ]
    own = [each["loss"] for each in body["decisions"] if each["seat"] == 1]
    assert body["pr"][1] == pytest.approx(500 * sum(own) / len(own), abs=0.01)
    assert body["graph"][-1]["chance"] == 1 - match.winner
    assert not selectors.awaited([match.pk])
    assert worker.published[-1] == ("tournament:club", {"type": "changed"})


def test_an_error_is_marked_at_its_event_with_the_best_play(api, worker, in_process):
    match = blunder_and_forfeit()
    worker.drain(skip=())
    body = analysis_of(api, match).json()
    (error,) = body["decisions"]
    assert match.events.get(seq=error["seq"]).data["type"] == "move"
    assert (error["mark"], error["depth"]) == ("blunder", 1)
    assert error["best_position"][0]["points"][4] == 2
    assert {(step["from"], step["to"]) for step in error["best_steps"]} == {(8, 5), (6, 5)}
    assert body["pr"] == [pytest.approx(500 * error["loss"], abs=0.01), None]
    assert (body["seats"][0]["checker_errors"], body["seats"][0]["blunders"]) == (1, 1)
    assert body["seats"][0]["luck"] > 0.1


def test_a_lost_task_is_found_and_a_repeated_one_does_nothing(worker, in_process):
    match = blunder_and_forfeit()
    worker.lose_all()
    worker.sweep(skip=())
    analysing.analyse(match.pk)
    analysing.analyse(match.pk + 1)
    assert in_process == [1]
    assert list(overdue(timezone.now())) == []


def test_a_walkover_and_a_match_of_bots_cost_little(api, worker, in_process):
    walkover = act(make_match(), "forfeit")
    make_match(terms_of("hypergammon", 1), (bot("easy"), bot("normal")))
    worker.drain(skip=())
    assert in_process == [0]
    body = analysis_of(api, walkover).json()
    assert (body["status"], body["pr"]) == ("done", [None, None])


def test_a_failure_is_retried_then_reported_and_can_be_redone(api, client, worker, monkeypatch):
    match = blunder_and_forfeit()
    with monkeypatch.context() as patch:
        patch.setattr(child, "LONGEST_SECONDS", 0.001)
        worker.drain(skip=())
        assert list(overdue(timezone.now())) == []
        for minutes in (5, 10, 15):
            assert analysis_of(api, match).json()["status"] == "pending"
            with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
                worker.sweep(skip=())
    assert analysis_of(api, match).json()["status"] == "failed"
    assert not selectors.awaited([match.pk])

    client.force_login(make_user(is_staff=True, is_superuser=True))
    assert "timed out" in client.get("/admin/analysis/analysis/").text
    assert client.get(f"/admin/analysis/analysis/{match.pk}/change/").status_code == 200
    client.post("/admin/analysis/analysis/", {"action": "again", "_selected_action": [match.pk]})
    worker.drain(skip=())
    assert analysis_of(api, match).json()["status"] == "done"


def test_mean_pr_is_over_decisions_without_hinted_or_one_screen_matches(worker, in_process, monkeypatch):
    ann = make_player()
    assert selectors.mean_pr(ann) is None
    bad = blunder_and_forfeit(players=(ann, make_player()))
    good = blunder_and_forfeit("8/5 6/5", players=(make_player(), ann), rolls=((1, 3),))
    hinted = blunder_and_forfeit(players=(ann, make_player()))
    Match.objects.filter(pk=hinted.pk).update(hinted=True)
    blunder_and_forfeit(players=(ann, ann), kind="screen")
    worker.drain(skip=())
    tallies = selectors.totals_by_seat([bad.pk, good.pk])
    assert tallies[good.pk, 1].pr == 0
    assert selectors.mean_pr(ann) == (pytest.approx(tallies[bad.pk, 0].pr / 2, abs=0.01), 2, 2)
    monkeypatch.setattr(selectors, "LATEST", 1)
    assert selectors.mean_pr(ann) == (0, 1, 1)


def test_an_analysis_goes_with_its_match(worker, in_process):
    match = blunder_and_forfeit()
    worker.drain(skip=())
    reload(match).delete()
    assert not Analysis.objects.exists()
