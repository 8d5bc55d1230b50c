"""A player's own PR in its parts, and the drill."""

import pytest

from players.services.closing import close_account
from tests.analysis.analysed import loose_match
from tests.players.factories import api_as, make_player
from tournaments.analysis.models import Analysis, Attempt
from tournaments.matches.models import Match

pytestmark = pytest.mark.django_db


@pytest.fixture
def played():
    ann, ben = make_player("ann"), make_player("ben")
    match, report = loose_match((ben, ann), length=3)
    return ann, match, [each for each in report["decisions"] if each["seat"] == 1]


def test_the_parts_add_up_and_a_match_with_hints_is_left_out(played, client):
    ann, match, own = played
    found = api_as(ann).get("/api/v1/me/performance/").json()
    parts, cube = found["parts"], [each for each in own if each["kind"] != "checker"]
    assert [each["match"] for each in found["matches"]] == [match.pk]
    assert found["overall"]["pr"] == pytest.approx(
        500 * sum(each["loss"] for each in own) / len(own), abs=0.01
    )
    assert (parts["cube"]["decisions"], parts["checker"]["decisions"]) == (len(cube), len(own) - len(cube))
    phases = [parts[name] for name in ("opening", "middle", "race", "bear_off")]
    assert sum(each["decisions"] for each in phases) == len(own)
    assert sum(each["loss"] for each in phases) == pytest.approx(found["overall"]["loss"], abs=0.001)
    assert parts["opening"]["decisions"] >= 2
    assert Analysis.objects.get().summary["version"] == 1

    client.force_login(ann.user)
    assert "/me/learning/" in client.get("/me/matches/").text
    assert "Drill my blunders" in client.get("/me/learning/").text
    Match.objects.update(hinted=True)
    assert api_as(ann).get("/api/v1/me/performance/").json()["matches"] == []
    assert "None of your matches" in client.get("/me/learning/").text


def test_a_blunder_stays_first_until_it_is_solved(played, client):
    ann, match, own = played
    api, worst = api_as(ann), max(own, key=lambda each: each["loss"])
    path = f"/api/v1/me/blunders/{match.pk}/{worst['seq']}/"

    def first():
        return api.get("/api/v1/me/blunders/").json()["results"][0]["seq"]

    assert first() == worst["seq"]
    assert "best" not in api.get(path).json()
    assert api.post(path, {"answer": "24/1"}).status_code == 400
    assert api.post(path, {"answer": worst["played"]}).json()["best"] == worst["best"]
    assert api.post(path, {"answer": worst["best"]}).json()["solved"] is True
    assert first() != worst["seq"]
    assert api.get(f"/api/v1/me/blunders/{10**22}/1/").status_code == 404
    assert api_as(match.player0).get(path).status_code == 404

    client.force_login(ann.user)
    for blunder in (each for each in own if each["mark"] == "blunder"):
        page = f"/me/learning/{match.pk}/{blunder['seq']}/"
        assert "Right: that is the best" in client.post(page, {"answer": blunder["best"]}, follow=True).text
    assert "Drill my blunders" not in client.get("/me/learning/").text
    close_account(ann.user)
    assert not Attempt.objects.exists()
