from datetime import timedelta

import pytest
from django.utils import timezone

from tests.brackets.events import Event, refused
from tests.players.factories import api_as
from tournaments.analysis.models import Analysis
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.people import people_of
from tournaments.brackets.selectors.standings import standings
from tournaments.brackets.services.entries import joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.results import performances, recording
from tournaments.core.refusals import Conflict, Invalid
from tournaments.formats.league import Finisher, Ladder
from tournaments.matches.models import Match
from tournaments.seasons import services
from tournaments.seasons.selectors import table
from tournaments.seasons.services import promotion

pytestmark = pytest.mark.django_db

BOGNOR = {"format": "round_robin", "scoring": {"win": 3, "loss": 1}}
UBC = {"format": "round_robin", "scoring": {"win": 1, "lower_pr": 1}}


def points(event):
    return {line.entry.name: line.standing.points for line in standings(event.tournament)}


def between(event, *names):
    return next(each for each in event.open() if {entry.name for entry in each.entries} == set(names))


def test_playing_more_can_rank_above_winning_more():
    event = Event(10, BOGNOR)
    results = [("P1", other) for other in ("P3", "P4", "P5")]
    results += [("P2", "P3"), ("P2", "P4"), *((other, "P2") for other in ("P5", "P6", "P7", "P8"))]
    for winner, loser in results:
        recording.enter(event.owner, between(event, winner, loser), event[winner].pk)
    assert event.table()[:2] == [(1, "P2", 2, 4), (2, "P1", 3, 0)]
    running.close(event.owner, event.tournament)
    assert [points(event)[name] for name in ("P2", "P1", "P9")] == [10, 9, 0]


@pytest.mark.parametrize(("walkover", "earned"), [(None, 0), (2, 2)])
def test_an_unplayed_match_earns_nothing_unless_the_league_says_so(walkover, earned):
    event = Event(3, BOGNOR | {"scoring": BOGNOR["scoring"] | {"walkover": walkover}})
    recording.walkover(event.owner, between(event, "P1", "P2"), event["P1"].pk)
    recording.no_show(event.owner, between(event, "P2", "P3"))
    assert points(event) == {"P1": earned, "P2": 0, "P3": 0}


def test_the_lower_pr_earns_its_point_and_outlasts_a_correction():
    event = Event(2, UBC)
    pairing, client = event.open()[0], api_as(event.owner)
    first, second = (entry.name for entry in pairing.entries)
    client.post(f"/api/v1/pairings/{pairing.pk}/result/", {"winner": pairing.entry0_id, "pr": [5.1, 3.9]})
    rows = client.get(f"/api/v1/tournaments/{event.tournament.slug}/standings/").json()["results"]
    assert [row["points"] for row in rows] == [1, 1]
    event.advance()
    event.correct(pairing, second)
    assert points(event) == {second: 2, first: 0}
    performances.set_prs(event.owner, pairing, (4, 4))
    assert points(event) == {second: 1.5, first: 0.5}
    with refused(Invalid, "A PR is a number"):
        performances.set_prs(event.owner, pairing, (float("nan"), 4))


def test_our_own_analysis_gives_the_prs_until_others_are_typed_in():
    event = Event(2, UBC, play="hosted")
    pairing = event.open()[0]
    first, second = (entry.name for entry in pairing.entries)
    recording.enter(event.owner, pairing, pairing.entry0_id)
    figures = {"loss0": 0.9, "decisions0": 100, "loss1": 0.4, "decisions1": 100}
    Analysis.objects.update_or_create(figures | {"status": "done"}, match=Match.objects.get())
    assert points(event) == {first: 1, second: 1}
    performances.set_prs(event.owner, pairing, (1, 2))
    assert points(event) == {first: 2, second: 0}


def test_one_deadline_binds_every_match_and_can_be_moved():
    day = timezone.now() + timedelta(days=90)
    event = Event(4, BOGNOR, deadline=day)
    assert [each.deadline for each in event.open()] == [day] * 6
    for later in (day + timedelta(days=7), day - timedelta(days=7), None):
        setup.update(event.owner, event.tournament, {"deadline": later})
        assert {each.deadline for each in event.open()} == {later}
    with refused(Invalid, "in the future"):
        setup.update(event.owner, event.tournament, {"deadline": timezone.now()})


def test_a_rounds_earlier_deadline_stays():
    day = timezone.now() + timedelta(days=10)
    event = Event(4, BOGNOR, deadline=day, round_time=timedelta(days=7))
    assert [each.deadline == day for each in event.open()] == [False] * 2 + [True] * 4


def test_wins_can_decide_who_moves():
    swiss = [[Finisher(10 * division + wins, wins) for wins in range(5, -1, -1)] for division in range(3)]
    moves = Ladder(up_wins=4, down_wins=1).moves(swiss)
    assert [[moves[each.entry] for each in table] for table in swiss] == [
        [0, 0, 0, 0, 1, 1],
        [-1, -1, 0, 0, 1, 1],
        [-1, -1, 0, 0, 0, 0],
    ]


@pytest.fixture
def league(director, club):
    season = services.create(director, {"name": "Autumn", "slug": "autumn", "club": club})
    events = []
    for division, letter in enumerate("ABC", start=1):
        event = Event(0, BOGNOR, start=False, owner=director, season=season, division=division, length=9)
        joining.enter_many(director, event.tournament, [Entrant(name=f"{letter}{n}") for n in (1, 2, 3, 4)])
        event.start()
        events.append(event)
    return season, events


def fields(slugs):
    entered = (Tournament.objects.get(slug=slug).entries.filter(status="entered") for slug in slugs)
    return [" ".join(entry.name for entry in each) for each in entered]


def test_the_next_season_has_one_up_and_one_down_and_can_be_edited(league, director):
    _, events = league
    client, body = api_as(director), {"name": "Spring", "slug": "spring", "up": 1}
    assert client.post("/api/v1/seasons/autumn/next/", body).json()["code"] == "not_over"
    for event in events:
        event.play_out()
    rows = client.get("/api/v1/seasons/autumn/standings/").json()["results"]
    assert [(row["rank"], row["name"], row["points"]) for row in rows[3:5]] == [(4, "A4", 3), (5, "B1", 9)]
    assert client.get("/seasons/autumn/?division=2").content.count(b"Goes ") == 2

    made = client.post("/api/v1/seasons/autumn/next/", body).json()
    assert fields(made["events"]) == ["A1 A2 A3 B1", "A4 B2 B3 C1", "B4 C2 C3 C4"]
    top = client.get(f"/api/v1/tournaments/{made['events'][0]}/").json()
    assert (top["status"], top["length"], top["season"], top["division"]) == ("open", 9, "spring", 1)
    assert top["stages"][0]["scoring"] == {"win": 3, "loss": 1, "lower_pr": 0}
    assert (
        client.post("/api/v1/seasons/autumn/next/", body | {"slug": "again"}).json()["code"] == "already_made"
    )

    reprieved = Tournament.objects.get(slug=made["events"][1]).entries.first()
    client.post("/api/v1/seasons/spring/move/", {"entry": reprieved.pk, "to": made["events"][0]})
    assert fields(made["events"])[:2] == ["A1 A2 A3 B1 A4", "B2 B3 C1"]


def test_a_leaver_is_left_out_and_a_refusal_makes_nothing(league, director):
    season, events = league
    leaving.withdraw(director, events[0]["A2"])
    for event in events:
        event.advance()
        event.play_out()
    with refused(Invalid, "Another season has that slug"):
        promotion.next_season(director, season, "Spring", "autumn")
    made = promotion.next_season(director, season, "Spring", "spring")
    assert [entry.name for entry in made.left_out] == ["A2"]
    assert fields([made.events[0].slug]) == ["A1 A3 A4 B1"]


def test_a_race_has_no_next_season_to_make(director, club):
    season = services.create(director, {"name": "Year", "slug": "year", "club": club})
    with refused(Conflict, "not a league"):
        promotion.next_season(director, season, "Next", "next")


def test_pairs_go_on_together_and_each_partner_earns_in_a_race(director, club):
    season = services.create(director, {"name": "Pairs", "slug": "pairs", "club": club, "points": {"win": 2}})
    event = Event(0, BOGNOR, start=False, owner=director, season=season, division=1, sides="pair")
    pairs = [Entrant(name=side, members=[Entrant(name=name) for name in side]) for side in ("AB", "CD")]
    joining.enter_many(director, event.tournament, pairs)
    event.start()
    event.win("AB")
    assert {row.name: row.points for row in table(season)} == {"A": 2, "B": 2, "C": 0, "D": 0}
    [again] = promotion.next_season(director, season, "Next", "next").events
    partners = people_of(again.entries.all()).values()
    assert ["".join(each.name for each in pair) for pair in partners] == ["AB", "CD"]
