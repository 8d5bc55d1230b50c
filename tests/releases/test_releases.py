"""Each release's database opens, says what it said then, and plays on to the end."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

from engine.rules.game import Phase
from engine.rules.variants import VARIANTS
from tests.releases import years_later
from tests.releases.club import USERNAMES
from tests.releases.fixture import VERSION, Fixture, all_fixtures, database_of, run_inside
from tests.support import events
from tests.support.processes import wait_for
from tests.support.site import Site
from tournaments.formats.settings import Format

each_release = pytest.mark.parametrize("fixture", all_fixtures(), ids=lambda fixture: fixture.version)


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "site", command=(sys.executable, years_later.__file__)) as site:
        yield site
    assert "Traceback" not in site.logs, site.logs


def answers_about(answers, kind, route=""):
    """The answers at `matches/{id}/` and the like."""
    return [answer for path, answer in answers.items() if path.split("/", 2)[::2] == [kind, route]]


def test_this_version_has_a_fixture_with_something_unfinished_in_every_game_format_and_phase():
    assert Fixture(VERSION) in all_fixtures(), "Run `python -m tests.releases.make`."
    answers = Fixture(VERSION).read_answers()
    matches = [each for each in answers_about(answers, "matches") if each["status"] != "finished"]
    games = [each["game"] for each in matches if each["status"] == "playing"]
    assert {game["variant"] for game in games} == set(VARIANTS)
    phases = {Phase.MOVE, Phase.ROLL, Phase.CUBE, Phase.RESIGNATION, Phase.NAME_DOUBLE}
    assert {game["phase"] for game in games} >= phases
    assert any(side["pinned"] for game in games for side in game["position"])
    assert any(game["crawford"] for game in games)
    assert any(each["paused"] for each in matches)
    assert any(each["status"] == "waiting" for each in matches)
    tournaments = answers_about(answers, "tournaments")
    assert {each["stages"][0]["format"] for each in tournaments if each["status"] == "running"} == set(Format)
    assert {each["status"] for each in tournaments} == {"open", "running", "finished"}
    assert "done" in {each["status"] for each in answers_about(answers, "matches", "analysis/")}
    assert answers_about(answers, "matches", "transcript/")
    for path in (
        "ratings/",
        "clubs/anchor/ratings/",
        "seasons/autumn/standings/",
        "tournaments/division/prizes/",
    ):
        assert answers[path]["results"]


@each_release
def test_its_database_plays_on_in_sqlite(fixture, site, tmp_path):
    fixture.unpack(site)
    site.run("migrate")
    (fresh := Site(tmp_path / "fresh")).run("migrate")
    assert schema(site) == schema(fresh), "A migration changed after this fixture was made."
    check_and_play_on(fixture, site)


@each_release
def test_its_backup_plays_on_in_postgres(fixture, site, postgres):
    site.env["DATABASE_URL"] = postgres.create_database()
    site.run("restore", fixture.backup)
    check_and_play_on(fixture, site)


def schema(site):
    columns = (
        """SELECT m.name, c.name, c.type, c."notnull" FROM sqlite_master m, pragma_table_info(m.name) c"""
    )
    indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    with closing(sqlite3.connect(database_of(site))) as database:
        return {*database.execute(columns), *database.execute(indexes)}


def check_and_play_on(fixture, site):
    then = fixture.read_answers()
    assert list(differences(then, json.loads(run_inside(site, "print_answers")))) == []
    events.assert_logs_replay(site)
    site.add_web()
    site.start().client().sign_in("ana")
    organiser = with_token(site, "organiser")
    play_everything(organiser, {name: with_token(site, name) for name in USERNAMES})
    for before in answers_about(then, "matches"):
        ending = organiser.get(f"matches/{before['id']}/")["ending"]
        assert ending == (before["ending"] or "played"), f"match {before['id']}"
    for each in answers_about(then, "tournaments"):
        assert organiser.all(f"tournaments/{each['slug']}/standings/")[0]["wins"] > 0
        assert organiser.http.get(f"{site.url}/tournaments/{each['slug']}/").status_code == 200
    events.assert_logs_replay(site)


def differences(then, now, path=""):
    """A later release may add keys to an answer, and change nothing else."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(value, now.get(key, "missing"), f"{path} {key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path} {index}")
    elif now != (pytest.approx(then) if isinstance(then, float) else then):
        yield f"{path}: was {then!r}, is {now!r}"


def test_an_answer_may_only_gain_keys():
    then = {"score": [1, 0], "winner": None}
    assert not list(differences(then, then | {"new": 1}))
    for now in ({"score": [1, 0]}, then | {"score": [0, 1]}, then | {"score": [1, 0, 0]}):
        assert list(differences(then, now))


def with_token(site, username):
    client = site.client()
    client.http.headers["Authorization"] = f"Bearer sample-token-{username}"
    return client


def play_everything(organiser, players):
    for match in players["ana"].all("me/matches/"):
        if match["invite"]:
            players["ben"].post(f"matches/{match['id']}/join/", invite=match["invite"])

    def all_over():
        events_left = [each for each in organiser.all("tournaments/") if each["status"] != "finished"]
        for tournament in events_left:
            direct(organiser, tournament["slug"])
        matches_left = {each["id"]: each for player in players.values() for each in player.all("me/matches/")}
        for match in matches_left.values():
            play_on(match, players)
        return not events_left and not matches_left

    wait_for(all_over, "every match and event to finish", timeout=800)


def play_on(match, players):
    """Until the match is over, or waits for a bot. Hits are avoided, since they make a random game long."""
    while match["status"] != "finished":
        seat = match["ready"].index(False) if match["status"] == "waiting" else match["to_act"]
        if not (player := players.get(match["players"][seat])):
            return
        match = player.get(f"matches/{match['id']}/")
        gentle = [each for each in match["legal_plays"] if "*" not in each["play"]]
        if not (body := player.choose(match | {"legal_plays": gentle or match["legal_plays"]})):
            return
        answer = player.http.post(f"matches/{match['id']}/actions/", json=body)
        if answer.status_code != 409:  # a worker may have just given the clock its outage back
            match = answer.raise_for_status().json()


def direct(organiser, slug):
    """Only what a director must do: start, publish, resume, confirm, and type in results from real boards."""
    tournament = organiser.get(f"tournaments/{slug}/")
    if tournament["status"] == "open":
        organiser.post(f"tournaments/{slug}/start/")
    elif not tournament["auto_publish"] and organiser.all(f"tournaments/{slug}/draft/"):
        organiser.post(f"tournaments/{slug}/publish/")
    elif tournament["stages"][0]["format"] == "qualifier":
        organiser.http.post(f"tournaments/{slug}/close-entries/")  # refused, once they are closed
    for pairing in organiser.all(f"tournaments/{slug}/pairings/"):
        path = f"pairings/{pairing['id']}"
        if pairing["status"] not in ("ready", "playing"):
            continue
        if pairing["match"] and organiser.get(f"matches/{pairing['match']}/")["paused"]:
            organiser.post(f"{path}/resume/")
        elif boards := [each["number"] for each in pairing["boards"] or () if each["winner"] is None]:
            organiser.post(f"{path}/boards/{boards[0]}/result/", winner=min(pairing["entries"]))
        elif pairing["play"] == "board" and (reports := organiser.all(f"{path}/reports/")):
            organiser.post(f"reports/{reports[0]['id']}/confirm/")
        elif pairing["play"] == "board":
            organiser.post(f"{path}/result/", winner=min(pairing["entries"]))
