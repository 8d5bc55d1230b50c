"""An event's odds, in the API and on its pages."""

import pytest
from django.utils import timezone

from engine.bots.match_equity import with_cube
from tests.brackets.events import KNOCKOUT, Event
from tests.players.factories import api_as, make_organiser
from tournaments.brackets.services.entries import leaving
from tournaments.brackets.services.lifecycle import setup
from tournaments.brackets.services.scheduling import clocks
from tournaments.forecasts.overdue import overdue
from tournaments.forecasts.services import odds
from tournaments.matches.services import playing
from tournaments.ratings.models import Rating
from tournaments.seasons.models import Season

pytestmark = pytest.mark.django_db


def rows(event, path="odds/"):
    return api_as().get(f"/api/v1/tournaments/{event.tournament.slug}/{path}").json()["results"]


def titles(event):
    return {row["name"]: row["title"] for row in rows(event)}


def test_odds_follow_ratings_lengths_results_and_corrections():
    event = Event(
        4, {**KNOCKOUT, "by_round": [{"from_final": 0, "length": 11}]}, length=5, rated=False, start=False
    )
    Rating.objects.create(
        player=event["P1"].player, rating=1800, experience=500, wins=1, losses=0, played_at=timezone.now()
    )
    assert sum(titles(event).values()) == pytest.approx(1)
    event.start()
    first = rows(event)[0]
    assert (first["name"], first["runs"], first["title"]) == (
        "P1",
        None,
        pytest.approx(0.684 * 0.759, abs=0.001),
    )
    assert first["reach"] == [
        {"stage": 1, "round": 2, "name": "Final", "chance": pytest.approx(0.684, abs=0.001)}
    ]
    upset = event.win("P4")
    assert titles(event) == pytest.approx({"P1": 0, "P2": 0.25, "P3": 0.25, "P4": 0.5})
    event.correct(upset, "P1")
    assert titles(event)["P1"] == pytest.approx(0.759, abs=0.001)
    event.play_out()
    assert titles(event) == {"P1": 1, "P2": 0, "P3": 0, "P4": 0}
    moved = [point["titles"][str(event["P1"].pk)] for point in rows(event, "odds/history/")]
    assert moved == pytest.approx([0.519, 0.759, 1], abs=0.001)


def test_a_score_in_a_hosted_match_counts_by_the_match_equity_table():
    event = Event(2, play="hosted", length=5)
    pairing = event.open()[0]
    for name in ("P1", "P2"):
        playing.ready(pairing.match_id, event[name].player)
    assert titles(event)["P1"] == 0.5
    clocks.penalise(event.owner, pairing, event["P1"].pk, 2, "Late.")
    assert titles(event)["P2"] == pytest.approx(with_cube(3, 5, True))


@pytest.mark.parametrize(
    "stages",
    [
        [{"format": "double_elimination"}],
        [{"format": "consolation", "last_chance": True}],
        [{"format": "lives_swiss", "continuous": True}],
        [{"format": "round_robin", "groups": 3, "advance": 2}, KNOCKOUT],
        [{"format": "swiss", "rounds": 2, "advance": 4}, {"format": "round_robin"}],
    ],
)
def test_every_format_sums_to_one_from_before_the_draw_to_the_end(stages):
    event = Event(9, *stages, start=False, purse={"fee": "10", "public": True})
    for step in (
        event.start,
        event.play_round,
        lambda: leaving.withdraw(event.owner, event["P2"]),
        event.advance,
        event.play_out,
    ):
        found = rows(event)
        assert len(found) == 9
        assert sum(row["title"] for row in found) == pytest.approx(1)
        assert sum(row["prize"] for row in found) > 0.999
        step()
    assert max(rows(event), key=lambda row: row["title"])["name"] == event.table()[0][1]


def test_they_are_worked_out_once_and_by_a_worker_if_nobody_looks(monkeypatch):
    event, calls, work_out = Event(4), [], odds._work_out
    monkeypatch.setattr(odds, "_work_out", lambda *args: calls.append(1) or work_out(*args))
    [due] = overdue(timezone.now())
    odds.work_out(*due.args)
    assert list(overdue(timezone.now())) == []
    assert (titles(event)["P1"], len(calls)) == (0.25, 1)
    event.win("P1")
    assert (len(list(overdue(timezone.now()))), len(calls)) == (1, 1)


def test_the_pages_show_them_until_the_director_turns_them_off(client):
    event = Event(4, accounts=True, rated=False)
    titles(event)
    event.win("P1")
    home, player = event.tournament.get_absolute_url(), event["P1"].player.get_absolute_url()
    client.force_login(event.user("P1"))
    shown = {
        home: "Your chance of the title is 50%",
        f"{home}wall/": "Title odds",
        player: "Chance of winning",
    }
    assert [path for path, words in shown.items() if words not in client.get(path).text] == []
    assert all("<polyline" in client.get(path).text for path in (f"{home}odds/", f"{home}wall/", player))
    setup.update(event.owner, event.tournament, {"show_odds": False})
    assert not any(words in client.get(path).text for path, words in shown.items())
    assert "/odds/" not in client.get(home).text
    assert [client.get(f"{top}{home}odds/").status_code for top in ("", "/api/v1")] == [404, 404]
    assert list(overdue(timezone.now())) == []


def test_qualifiers_and_a_field_of_one_have_none():
    assert rows(Event(1, start=False)) == []
    assert rows(Event(4, {"format": "qualifier", "size": 4}, KNOCKOUT)) == []


def call(event, path, body=None):
    answer = api_as(event.owner).post(f"/api/v1/{path}", body or {})
    assert answer.status_code < 300, answer.json()
    event.advance()


def test_a_play_off_has_odds_once_it_is_drawn(client):
    event = Event(12, {"format": "qualifier", "size": 4}, KNOCKOUT)
    event.play_out()
    call(event, f"tournaments/{event.tournament.slug}/close-entries/")
    assert sorted(titles(event).values())[-4:] == pytest.approx([0, 0.25, 0.25, 0.5], abs=0.02)
    assert "Likely to finish" in client.get(f"{event.tournament.get_absolute_url()}odds/").text


def test_teams_have_odds_after_a_drawn_encounter(client):
    event = Event(0, {"format": "round_robin"}, sides="team", boards=2, start=False)
    for name in "ABCDEFG":
        members = [{"name": f"{name} one"}, {"name": f"{name} two"}]
        call(event, f"tournaments/{event.tournament.slug}/entries/", {"name": name, "members": members})
    event.start()
    drawn = event.open()[0]
    for board, winner in enumerate(drawn.entry_ids, 1):
        call(event, f"pairings/{drawn.pk}/boards/{board}/result/", {"winner": winner})
    assert list(titles(event).values()) == pytest.approx([1 / 7] * 7, abs=0.04)
    assert "Likely to finish" in client.get(f"{event.tournament.get_absolute_url()}odds/").text


def test_a_league_has_promotion_and_relegation_between_its_divisions():
    api = api_as(owner := make_organiser())
    api.post("/api/v1/clubs/", {"name": "Club", "slug": "club"})
    api.post("/api/v1/seasons/", {"name": "League", "slug": "league", "club": "club"})
    season = Season.objects.get()
    stage = {"format": "round_robin", "scoring": {"win": 3, "loss": 1}}
    top, bottom = (Event(4, stage, owner=owner, club=season.club, season=season, division=n) for n in (1, 2))
    assert {row["promotion"] for row in rows(top)} == {row["relegation"] for row in rows(bottom)} == {None}
    assert sum(row["relegation"] for row in rows(top)) == pytest.approx(1)
    assert sum(row["promotion"] for row in rows(bottom)) == pytest.approx(1)
