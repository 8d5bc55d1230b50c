"""Playing a match through the API."""

import hashlib
import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.rules.dice import Dice
from tests.matches.factories import act, assert_replays, make_match, play_out, reload, terms_of
from tests.players.factories import api_as, bot, make_player
from tournaments.matches.models import Match, MatchEvent, Preset

pytestmark = pytest.mark.django_db


def send(client, match, action, **fields):
    body = {"seq": reload(match).seq, "action": action, **fields}
    return client.post(f"/api/v1/matches/{match.pk}/actions/", body)


def stored():
    return list(Match.objects.values()), list(MatchEvent.objects.values())


def test_a_match_waits_until_both_seats_are_ready():
    match = make_match(ready=False)
    first, second = map(api_as, match.players)
    shown = send(first, match, "ready", seq=999, seed="00ff").json()
    assert (shown["status"], shown["to_act"], shown["legal_actions"]) == ("waiting", None, ["forfeit"])
    assert send(first, match, "ready").status_code == 409
    assert send(first, match, "roll").json()["detail"] == "The match has not started."
    shown = second.post(f"/api/v1/matches/{match.pk}/actions/", {"action": "ready", "seed": "a1"}).json()
    assert shown["status"] == "playing"
    assert shown["events"][-1]["dice"] == shown["game"]["dice"]
    assert shown["seq"] == shown["events"][-1]["seq"]


def test_a_move_gives_the_position_that_was_listed_for_it():
    match = make_match(rolls=[(1, 3)])
    client = api_as(match.player1)
    plays = client.get(f"/api/v1/matches/{match.pk}/").json()["legal_plays"]
    [listed] = [play for play in plays if play["play"] == "8/5 6/5"]
    shown = send(client, match, "move", play="6/5 8/5").json()
    assert shown["game"]["position"] == listed["position"]
    assert shown["game"]["pips"] == [167, 163]
    assert (shown["to_act"], shown["legal_plays"], shown["last_move"]["seat"]) == (0, [], 1)


def test_spectators_see_the_match_but_no_choices():
    shown = api_as().get(f"/api/v1/matches/{make_match().pk}/").json()
    assert (shown["game"]["dice"], shown["legal_actions"], shown["legal_plays"]) == ([3, 1], [], [])


@pytest.mark.parametrize(
    ("who", "body", "status", "code"),
    [
        ("nobody", {"action": "move", "play": "8/5 6/5"}, 401, "not_authenticated"),
        ("stranger", {"action": "move", "play": "8/5 6/5"}, 403, "forbidden"),
        ("stranger", {"action": "forfeit"}, 403, "forbidden"),
        ("waiting", {"action": "move", "play": "8/5 6/5"}, 403, "out_of_turn"),
        ("waiting", {"action": "move", "play": "nonsense"}, 403, "out_of_turn"),
        ("waiting", {"action": "move", "play": "8/5 6/5", "seq": 1}, 409, "stale"),
        ("mover", {"action": "move", "play": "8/5 6/5", "seq": 99}, 409, "stale"),
        ("mover", {"action": "move", "play": "8/5"}, 400, "illegal"),
        ("mover", {"action": "move", "play": "eight five"}, 400, "unreadable"),
        ("mover", {"action": "move", "play": "8/5 " * 99}, 400, "invalid"),
        ("mover", {"action": "move"}, 400, "invalid"),
        ("mover", {"action": "move", "play": "8/5 6/5", "seq": None}, 400, "invalid"),
        ("mover", {"action": "resign"}, 400, "invalid"),
        ("mover", {"action": "resign", "value": 4}, 400, "invalid"),
        ("mover", {"action": "beaver"}, 400, "invalid"),
        ("mover", {"action": "ready", "seed": "xyz"}, 400, "invalid"),
        ("mover", {"action": "ready"}, 409, "already_ready"),
        ("mover", {"action": "roll"}, 409, "not_now"),
        ("mover", {"action": "double"}, 409, "not_now"),
        ("mover", {"action": "take"}, 409, "not_now"),
    ],
)
def test_a_refused_action_gets_its_status_and_changes_nothing(who, body, status, code):
    match = make_match()
    player = {"nobody": None, "stranger": make_player(), "mover": match.player0, "waiting": match.player1}[
        who
    ]
    before = stored()
    answer = send(api_as(player), match, **body)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert answer.json()["detail"]
    assert stored() == before


def test_a_repeated_action_is_stale():
    match = make_match()
    client = api_as(match.player0)
    answers = [send(client, match, "move", seq=match.seq, play="8/5 6/5").status_code for _ in range(2)]
    assert answers == [200, 409]


def test_a_forfeit_ends_the_match_out_of_turn(worker):
    match = make_match()
    shown = send(api_as(match.player1), match, "forfeit").json()
    assert (shown["status"], shown["winner"], shown["ending"], shown["legal_actions"]) == (
        "finished",
        0,
        "forfeit",
        [],
    )
    assert send(api_as(match.player0), match, "move", play="8/5 6/5").json()["detail"] == "The match is over."


@pytest.mark.parametrize("turns", [0, 60])
def test_a_move_makes_at_most_six_queries(transactional_db, turns):
    match = make_match(terms_of("tournament", 25))
    while turns > 0 or match.live_state().state.game.phase != "move":
        match, turns = act(match), turns - 1
    client = api_as(match.players[match.to_act])
    play = client.get(f"/api/v1/matches/{match.pk}/").json()["legal_plays"][0]["play"]
    body = {"seq": match.seq, "action": "move", "play": play}
    with CaptureQueriesContext(connection) as queries:
        assert client.post(f"/api/v1/matches/{match.pk}/actions/", body).status_code == 200
    assert len(queries) <= 6, [query["sql"] for query in queries]


@pytest.mark.parametrize("preset", ["standard", "money", "hypergammon", "acey-deucey", "tavli"])
def test_the_log_replays_to_the_snapshot(preset):
    match = play_out(make_match(terms_of(preset, 3 if preset != "acey-deucey" else 1)))
    assert_replays(match)
    frames = api_as().get(f"/api/v1/matches/{match.pk}/replay/").json()["frames"]
    assert [frame["event"]["seq"] for frame in frames] == list(range(1, match.seq + 1))
    assert frames[-1]["score"] == list(match.score)


def test_the_log_is_paged_and_resumable():
    match = act(act(act(make_match())))
    page = api_as().get(f"/api/v1/matches/{match.pk}/events/?after=3&limit=2").json()
    assert [(event["seq"], event["type"]) for event in page["results"]] == [(4, "opening_roll"), (5, "move")]
    assert api_as().get(page["next"]).json()["results"][0]["seq"] == 6
    assert api_as().get(f"/api/v1/matches/{match.pk}/events/?after=x").status_code == 400


def test_any_walk_through_the_step_graph_is_a_play_that_is_accepted():
    match = make_match(terms_of("no-cube"))
    rng, clients = random.Random(4), [api_as(player) for player in match.players]
    for _ in range(15):
        nodes = api_as().get(f"/api/v1/matches/{match.pk}/steps/").json()["nodes"]
        node, walked = nodes[0], []
        while node["steps"]:
            step = rng.choice(node["steps"])
            node, walked = nodes[step["next"]], [*walked, f"{step['from']}/{step['to']}"]
        assert send(clients[reload(match).to_act], match, "move", play=" ".join(walked)).status_code == 200


def test_the_dice_can_be_verified_and_the_secret_waits_for_the_end(worker):
    match = make_match(terms_of("quick"), ready=False)
    for player, seed in zip(match.players, ["00ff", ""], strict=True):
        send(api_as(player), match, "ready", seed=seed)
    routes = [f"/api/v1/matches/{match.pk}/{part}" for part in ("", "dice/", "events/", "replay/", "steps/")]
    assert not any(match.secret in api_as(match.player0).get(route).text for route in routes)
    promised = api_as().get(routes[1]).json()["commitment"]
    play_out(match)
    shown = api_as().get(routes[1]).json()
    secret = bytes.fromhex(shown["secret"])
    assert hashlib.sha256(secret).hexdigest() == promised
    assert shown["seeds"] == ["00ff", ""]
    dice = Dice(secret, ("00ff", ""))
    assert shown["rolls"] == [list(dice(n)) for n in range(reload(match).live_state().state.rolls)]


def test_editing_a_preset_changes_no_match_under_way():
    match = make_match(players=(make_player(), bot()))
    Preset.objects.filter(slug="standard").update(length=9, cube=False, crawford=False)
    shown = api_as().get(f"/api/v1/matches/{match.pk}/").json()
    assert (shown["length"], shown["rules"]["cube"]) == (3, True)


@pytest.mark.parametrize("number", [12345, 10**30])
def test_an_unknown_match_is_not_found(number):
    assert api_as().get(f"/api/v1/matches/{number}/").status_code == 404
    answer = api_as(make_player()).post(f"/api/v1/matches/{number}/actions/", {"action": "ready"})
    assert answer.status_code == 404
