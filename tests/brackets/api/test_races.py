"""Requests that arrive together, on real connections. The suite runs these on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tests.brackets.events import Event, names
from tests.matches.factories import reload
from tests.players.factories import api_as, make_organiser, make_player
from tournaments.brackets.models import Report
from tournaments.brackets.services.lifecycle import advancing
from tournaments.brackets.services.results import recording, reports
from tournaments.matches.models import Match
from tournaments.matches.services import playing

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = range(3)


def together(*calls):
    start = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait(60)
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def post(who, path, body=None):
    client = api_as(who)
    return lambda: client.post(f"/api/v1/{path}", body).status_code


def advance(event):
    return lambda: advancing.advance(event.tournament.pk)


def test_of_two_results_one_stands():
    event = Event(8, accounts=True)
    for pairing in event.open():
        calls = (
            post(event.owner, f"pairings/{pairing.pk}/result/", {"winner": pk}) for pk in pairing.entry_ids
        )
        statuses = together(*calls)
        assert sorted(statuses) == [200, 409]
        assert pairing.results.get().winner_id == pairing.entry_ids[statuses.index(200)]
    assert {experience for _, experience in event.ratings().values()} == {3}


def test_of_two_confirmations_one_stands():
    event = Event(8, accounts=True)
    for pairing in event.open():
        claims = [reports.report(entry.player.user, pairing, entry.pk) for entry in pairing.entries]
        assert sorted(together(*(post(event.owner, f"reports/{each.pk}/confirm/") for each in claims))) == [
            200,
            409,
        ]
        assert (
            Report.objects.filter(pairing=pairing, status="confirmed").count() == pairing.results.count() == 1
        )


def test_a_correction_against_an_advance_seats_the_right_player_in_one_match():
    for _ in TRIES:
        event = Event(4, play="hosted")
        event.win("P2")
        wrong = recording.enter(event.owner, event.pairing("M1-1"), event["P4"].pk)
        correction = post(
            event.owner, f"pairings/{wrong.pk}/correction/", {"winner": event["P1"].pk, "reason": "Slip."}
        )
        assert together(correction, advance(event), advance(event))[0] == 200
        event.advance()
        final = event.pairing("M2-1")
        live = Match.objects.filter(channel=event.tournament.channel).exclude(status="finished")
        assert (names(final), list(live)) == (("P1", "P2"), [final.match])


def test_a_correction_never_voids_a_match_that_began_first():
    for _ in TRIES:
        event = Event(4, play="hosted")
        wrong = event.win("P2", "P4")
        match = event.pairing("M2-1").match
        playing.ready(match.pk, event["P2"].player)
        statuses = together(
            post(
                event.owner, f"pairings/{wrong.pk}/correction/", {"winner": event["P1"].pk, "reason": "Slip."}
            ),
            post(event.user("P4"), f"matches/{match.pk}/actions/", {"seq": 0, "action": "ready"}),
        )
        assert (statuses[0], reload(match).started_at is None) in ((200, True), (409, False))
        assert statuses[1] < 500


def test_a_typed_result_against_a_forfeit_agrees_with_the_match():
    event = Event(8, play="hosted")
    for pairing in event.open():
        for entry in pairing.entries:
            playing.ready(pairing.match_id, entry.player)
        forfeit = {"seq": reload(pairing.match).seq, "action": "forfeit"}
        statuses = together(
            post(event.owner, f"pairings/{pairing.pk}/result/", {"winner": pairing.entry0_id}),
            post(pairing.entry0.player, f"matches/{pairing.match_id}/actions/", forfeit),
        )
        event.advance()
        assert sorted(statuses) == [200, 409]
        assert pairing.results.get().winner_id == pairing.entry_ids[reload(pairing.match).winner]


def test_of_several_entries_for_the_last_place_one_gets_it():
    for _ in TRIES:
        event = Event(1, start=False, capacity=2, registration_open=True)
        path, rivals = f"tournaments/{event.tournament.slug}/entries/", [make_player() for _ in range(3)]
        calls = (post(rival, path, {"player": rival.username}) for rival in (*rivals, rivals[0]))
        assert sorted(together(*calls)) == [201, 201, 201, 409]
        assert (
            sorted(each.status for each in event.tournament.entries.all())
            == ["entered"] * 2 + ["waiting"] * 2
        )


def test_two_starts_and_two_workers_make_one_draw():
    event = Event(6, {"format": "swiss"}, play="hosted", start=False)
    path = f"tournaments/{event.tournament.slug}/start/"
    assert sorted(together(post(event.owner, path), post(event.owner, path))) == [202, 409]
    together(advance(event), advance(event))
    assert event.pairings().count() == Match.objects.count() == 3


def test_of_two_events_with_one_slug_one_is_made():
    calls = (post(make_organiser(), "tournaments/", {"name": "Cup", "slug": "cup"}) for _ in range(2))
    assert sorted(together(*calls)) == [201, 400]
