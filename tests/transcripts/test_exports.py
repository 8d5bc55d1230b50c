import io
import json
import zipfile

import pytest

from engine.notation.ids import read_id
from engine.notation.mat import read_match
from tests.engine.notation.matches import on_paper
from tests.matches.factories import act, make_match, play_out, terms_of
from tests.players.factories import make_player
from tournaments.matches import selectors
from tournaments.matches.models import Match
from tournaments.matches.services.creation import create_match
from tournaments.transcripts.services import zip_matches

pytestmark = pytest.mark.django_db


def route(match, rest):
    return f"/api/v1/matches/{match.pk}/{rest}"


def named(name):
    player = make_player()
    player.name = name
    player.save()
    return player


def test_a_hosted_match_downloads_as_a_mat_file_with_its_tags(api):
    players = named('Zoë "Z"\r\n: 3'), named("../Ben")
    match = play_out(make_match(terms_of("hypergammon"), players, event="Spring Open", round="Final"))
    response = api.get(route(match, "export.mat"), HTTP_ACCEPT="text/plain")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response["Content-Disposition"] == f'attachment; filename="{match.pk}-final-zoe-z-3-v-ben.mat"'
    assert b'; [Variation "HyperGammon (3)"]' in response.content
    again = read_match(response.content)
    assert (again.event, again.round, again.score, again.warnings) == (
        "Spring Open",
        "Final",
        match.score,
        (),
    )
    assert on_paper(again.events) == on_paper(selectors.engine_events(match))


def test_a_forfeit_keeps_its_winner(api):
    match = act(make_match(), "forfeit")
    again = read_match(api.get(route(match, "export.mat")).content)
    assert (again.winner, again.score) == (1, match.score)


def test_a_match_with_an_open_seat_exports(api):
    match = create_match(terms_of(), (named("Ann"), None), "casual")
    assert read_match(api.get(route(match, "export.mat")).content).players == ("Ann", "Player 2")
    assert match.invite.encode() not in api.get(route(match, "export.json")).content


@pytest.mark.parametrize("preset", ["standard", "acey-deucey", "plakoto", "fevga", "tavli"])
def test_every_game_exports_its_log_as_json_without_the_dice_secret(api, preset):
    match = act(make_match(terms_of(preset)))
    content = api.get(route(match, "export.json")).content
    export = json.loads(content)
    assert export["events"] == api.get(route(match, "events/")).json()["results"]
    assert (export["version"], export["match"]["seq"]) == (1, match.seq)
    assert match.secret.encode() not in content


@pytest.mark.parametrize(("rest", "code"), [("export.mat", "no_mat"), ("ids/", "no_ids")])
def test_plakoto_has_no_mat_and_no_ids(api, rest, code):
    response = api.get(route(make_match(terms_of("plakoto")), rest), HTTP_ACCEPT="*/*")
    assert (response.status_code, response.json()["code"]) == (409, code)


@pytest.mark.parametrize("rest", ["export.mat", "export.json", "ids/", "transcript/"])
@pytest.mark.parametrize("number", [999, 10**30])
def test_no_such_match(api, rest, number):
    assert api.get(f"/api/v1/matches/{number}/{rest}").status_code == 404


def test_a_zip_holds_each_match_in_the_form_that_fits():
    matches = [act(make_match(terms_of(preset))) for preset in ("standard", "nackgammon", "fevga")]
    archive = zipfile.ZipFile(io.BytesIO(b"".join(zip_matches(matches))))
    first, second, third = archive.namelist()
    assert archive.testzip() is None
    assert [read_match(archive.read(name)).variant for name in (first, second)] == [
        "backgammon",
        "nackgammon",
    ]
    assert json.loads(archive.read(third))["match"]["id"] == matches[2].pk


def test_a_zip_of_nothing_is_still_a_zip():
    assert zipfile.ZipFile(io.BytesIO(b"".join(zip_matches(Match.objects.none())))).namelist() == []


def test_every_point_of_a_replay_has_ids(api):
    match = act(act(act(make_match()), "double"), "take")
    for row, table in selectors.history(match):
        ids = api.get(route(match, f"ids/?seq={row.seq}")).json()
        for text in (ids["xgid"], ids["gnubg_id"]):
            situation, game = read_id(text), table.state.game
            assert (situation.position, situation.setting.cube) == (game.position, game.cube.value)
            assert situation.setting.doubled == (row.data["type"] == "double")
    assert api.get(route(match, "ids/")).json() == ids


def test_ids_link_to_the_best_play_only_once_the_match_is_over(api):
    match = make_match()
    ids = api.get(route(match, "ids/")).json()
    assert (ids["position_id"], ids["url"]) == ("4HPwATDgc/ABMA", None)
    act(match, "forfeit")
    assert b"Play 8/5 6/5" in api.get(api.get(route(match, f"ids/?seq={match.seq}")).json()["url"]).content


def test_the_link_from_a_match_without_a_cube_says_so(api):
    match = act(make_match(terms_of("no-cube")), "forfeit")
    assert api.get(route(match, "ids/")).json()["url"].endswith("&game=backgammon&cube=off")


@pytest.mark.parametrize(("seq", "status"), [("0", 200), ("-1", 400), ("x", 400), ("9" * 30, 404)])
def test_a_seq_is_checked(api, seq, status):
    assert api.get(route(make_match(), f"ids/?seq={seq}")).status_code == status
