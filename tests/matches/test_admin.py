"""Presets and match logs in the admin."""

import pytest

from tests.matches.factories import act, make_match
from tests.players.factories import make_organiser, make_user
from tournaments.matches.models import Preset

pytestmark = pytest.mark.django_db
PRESETS = "/admin/matches/preset/"
FORM = {
    "name": "House",
    "slug": "house",
    "games": "backgammon",
    "goal": "points",
    "length": 5,
    "gammons": "on",
}


@pytest.fixture
def organiser(client):
    client.force_login(make_organiser())
    return client


@pytest.mark.parametrize(
    ("fields", "saved"),
    [
        ({"cube": "on", "cube_limit": 8}, {"cube": True, "crawford": False, "cube_limit": 8}),
        ({"games": "fevga", "third_game": "plakoto"}, {"games": "fevga plakoto"}),
        ({"start": "6:3, 8:3, 13:5, 23:2, 24:2"}, {"start": "24:2 23:2 13:5 8:3 6:3"}),
        ({"start": "4Dl4ADbgOXgANg"}, {"start": "24:2 23:2 13:4 8:3 6:4"}),
        ({"start": "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"}, {"start": "24:2 13:5 8:3 6:5"}),
        ({"delay": 8, "reserve": 60}, {"delay": 8, "reserve": 60}),
    ],
)
def test_an_organiser_adds_a_preset(organiser, fields, saved):
    assert organiser.post(PRESETS + "add/", FORM | fields).status_code == 302
    preset = Preset.objects.get(slug="house", **saved)
    form = organiser.get(f"{PRESETS}{preset.pk}/change/").context["adminform"].form
    assert form["games"].value() == preset.games.split()[0]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"games": "plakoto", "cube": "on"}, "Plakoto is played without a cube"),
        ({"crawford": "on"}, "needs a cube"),
        ({"start": "24:3 13:5 8:3 6:5"}, "16 checkers"),
        ({"start": "24:two"}, "is not a point and a number"),
        ({"delay": 12}, "needs a reserve"),
        ({"length": ""}, "required"),
        ({"games": "chess"}, "valid choice"),
        ({"slug": "standard"}, "already exists"),
    ],
)
def test_a_contradictory_preset_is_refused_with_the_reason(organiser, fields, reason):
    assert reason in organiser.post(PRESETS + "add/", FORM | fields).text
    assert not Preset.objects.filter(name="House").exists()


def test_an_organiser_changes_only_their_own_presets(organiser):
    url = f"{PRESETS}{Preset.objects.get(slug='standard').pk}/"
    assert "Backgammon to 7 points, cube, Crawford, 12 s a move and 14 min" in organiser.get(PRESETS).text
    assert organiser.get(url + "change/").status_code == 200
    assert organiser.post(url + "change/", FORM).status_code == 403
    assert organiser.post(url + "delete/", {"post": "yes"}).status_code == 403


def test_a_match_log_is_read_only_and_never_shows_the_secret(client):
    match = act(make_match())
    client.force_login(make_user(is_staff=True, is_superuser=True))
    url = f"/admin/matches/match/{match.pk}/"
    page = client.get(url + "change/").text
    assert "opening_roll" in page and match.secret not in page
    assert client.post(url + "change/").status_code == client.post(url + "delete/").status_code == 403
    assert client.get("/admin/matches/match/", {"secret__startswith": "0"}).status_code == 400
