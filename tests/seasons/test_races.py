import pytest

from tests.brackets.events import Event
from tests.players.factories import api_as, make_organiser
from tournaments.brackets.services.entries import joining, leaving
from tournaments.brackets.services.results import recording
from tournaments.seasons import services
from tournaments.seasons.schemes import SCHEMES
from tournaments.seasons.selectors import table


@pytest.fixture
def season_with(director, club):
    def make(points):
        points = SCHEMES[points].scheme.to_json() if isinstance(points, str) else points
        return services.create(director, {"name": "2026", "slug": "year", "club": club, "points": points})

    return make


def points(season):
    return {row.name: round(row.points, 2) for row in table(season)}


@pytest.mark.parametrize(
    ("scheme", "players", "settings", "expected"),
    [
        ("vienna", 32, {}, [17]),
        ("brass-city", 8, {}, [12, 7, 3, 3]),
        ("usbgf-2019", 64, {"length": 9}, [9.6, 7.52, 5.5, 5.5]),
        ("usbgf-2019", 64, {"length": 9, "weight": 0.5}, [4.8, 3.76, 2.75, 2.75]),
    ],
)
def test_the_published_schemes_give_their_figures(season_with, director, scheme, players, settings, expected):
    season = season_with(scheme)
    Event(players, owner=director, season=season, **settings).play_out()
    assert list(points(season).values())[: len(expected)] == expected


def test_only_a_finished_event_counts_and_a_correction_is_followed(season_with, director):
    season = season_with({"attend": 1, "win": 2, "places": [10]})
    event = Event(2, owner=director, season=season)
    assert points(season) == {}
    final = event.win("P1")
    assert points(season) == {"P1": 13, "P2": 1}
    event.correct(final, "P2")
    assert points(season) == {"P2": 13, "P1": 1}
    leaving.disqualify(director, event["P2"])
    assert points(season) == {"P1": 11}


def test_byes_and_walkovers_earn_nothing(season_with, director):
    season = season_with({"win": 1, "win_by": "length"})
    event = Event(3, owner=director, season=season, length=7)
    recording.walkover(director, event.pairing_of("P2"), event["P2"].pk)
    event.advance()
    event.win("P1")
    assert points(season) == {"P1": 7, "P2": 0, "P3": 0}


def test_a_re_entry_is_one_person_with_one_place(season_with, director):
    season = season_with({"attend": 1, "win": 1, "places": [8, 4, 2, 1], "places_by": "field"})
    event = Event(3, owner=director, season=season)
    event.win("P2")
    joining.re_enter(director, event["P3"], [event.pairing_of("P1").pk])
    event.advance()
    event.play_out(lambda pairing: max(pairing.entry_ids))
    assert points(season) == {"P3": 27, "P2": 14, "P1": 7}


def test_the_best_events_count_and_the_table_says_which(season_with, director, api):
    season = season_with({"win": 1, "places": [4], "best": 2})
    for winner, weight in (("P1", 1), ("P1", 3), ("P2", 1), ("P1", 2)):
        Event(2, owner=director, season=season, weight=weight).win(winner)
    first, second = api.get("/api/v1/seasons/year/standings/").json()["results"]
    assert (first["rank"], first["name"], first["points"], second["points"]) == (1, "P1", 25, 5)
    parts = [(each["for_wins"], each["for_place"], each["counts"]) for each in first["events"]]
    assert parts == [(1, 4, False), (3, 12, True), (0, 0, False), (2, 8, True)]
    page = api.get("/seasons/year/").content.decode()
    assert page.count("Does not count") == 4
    assert 'points="0.0,100.0 25.0,83.3 50.0,33.3 75.0,33.3 100.0,16.7"' in page


def test_the_table_follows_the_scheme_and_the_weights(season_with, director):
    season, client = season_with({"win": 1}), api_as(director)
    event = Event(2, owner=director, season=season, slug="night")
    event.win("P1")
    assert points(season)["P1"] == 1
    client.patch("/api/v1/seasons/year/", {"points": {"win": 3}})
    client.patch("/api/v1/tournaments/night/", {"weight": 2})
    assert points(season)["P1"] == 6
    client.patch("/api/v1/tournaments/night/", {"season": None})
    assert points(season) == {}


def test_an_event_joins_only_its_own_directors_season(season_with, director):
    season_with(None)
    body = {"name": "Night", "slug": "night", "season": "year"}
    assert api_as(make_organiser()).post("/api/v1/tournaments/", body).status_code == 403
    assert api_as(director).post("/api/v1/tournaments/", body | {"season": "none"}).status_code == 400
    assert api_as(director).post("/api/v1/tournaments/", body).json()["club"] == "club"


@pytest.mark.parametrize(
    ("scheme", "cause"),
    [
        ([], "Give an object"),
        ({"wins": 1}, "Give an object"),
        ({"win": -1}, "from 0 to"),
        ({"win": "1"}, "from 0 to"),
        ({"win_by": []}, "must be one of"),
        ({"places": [1] * 257}, "at most 256"),
        ({"best": 0}, "'best'"),
    ],
)
def test_a_wrong_scheme_is_refused_with_its_cause(director, club, scheme, cause):
    answer = api_as(director).post(
        "/api/v1/seasons/", {"name": "A", "slug": "a", "club": "club", "points": scheme}
    )
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
