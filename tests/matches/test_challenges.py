"""Starting casual matches, and what becomes of guests' matches."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from engine.rules.codec import position_to_json
from engine.rules.variants import VARIANTS
from players.services.entrants import create_unregistered
from tests.matches.factories import act, make_match, reload, terms_of
from tests.players.factories import api_as, bot, make_guest, make_player
from tournaments.core.refusals import Conflict, Forbidden
from tournaments.matches.admin.presets import SHIPPED
from tournaments.matches.models import Match
from tournaments.matches.services import playing

pytestmark = pytest.mark.django_db


def challenge(client, opponent="bot-easy", preset="standard", **fields):
    return client.post("/api/v1/matches/", {"preset": preset, "opponent": opponent, **fields})


def test_the_shipped_presets():
    presets = {preset["slug"]: preset for preset in api_as().get("/api/v1/presets/").json()["results"]}
    assert tuple(presets) == SHIPPED
    assert (presets["tournament"]["rules"]["length"], presets["tournament"]["clock"]["delay"]) == (7, 12)
    assert presets["tavli"]["rules"]["games"] == ["portes", "plakoto", "fevga"]


@pytest.mark.parametrize("preset", SHIPPED)
def test_every_preset_starts_against_a_bot(preset):
    client = api_as(make_player("ana"))
    answer = challenge(client, preset=preset)
    match = answer.json()
    assert (answer.status_code, match["players"], match["ready"]) == (201, ["ana", "bot-easy"], [False, True])
    match = client.post(f"/api/v1/matches/{match['id']}/actions/", {"action": "ready"}).json()
    assert (match["status"], match["game"]["phase"]) == ("playing", "move")


def test_length_cube_and_gammons_can_be_set_separately():
    rules = challenge(api_as(make_player()), length=11, cube=False, gammons=False).json()["rules"]
    assert (rules["length"], rules["cube"], rules["crawford"], rules["gammons"]) == (11, False, False, False)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"opponent": "nobody"}, "opponent"),
        ({"opponent": "ANA"}, "opponent"),
        ({"opponent": "bot-expert", "preset": "fevga"}, "opponent"),
        ({"preset": "chess"}, "preset"),
        ({"length": 26}, "length"),
        ({"preset": "plakoto", "cube": True}, "cube"),
    ],
)
def test_a_bad_challenge_names_its_field(fields, field):
    answer = challenge(api_as(make_player("ana")), **fields)
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    assert not Match.objects.exists()


def test_a_player_without_an_account_cannot_be_challenged():
    assert (
        "no account" in challenge(api_as(make_player()), create_unregistered("Ben").username).json()["detail"]
    )


def test_both_players_find_the_match_until_it_is_over():
    match = make_match()

    def listed():
        lists = (
            api_as(player).get("/api/v1/me/matches/").json() for player in (*match.players, make_player())
        )
        return [[each["id"] for each in page["results"]] for page in lists]

    assert listed() == [[match.pk], [match.pk], []]
    playing.forfeit_all(match.player0)
    assert listed() == [[], [], []]
    assert reload(match).winner == 1


def test_an_invitation_seats_one_friend():
    host, friend = api_as(make_player()), api_as(make_player("ben"))
    match = challenge(host, "@link").json()
    url, code = f"/api/v1/matches/{match['id']}/", {"invite": match["invite"]}
    assert friend.get(url).json()["invite"] is None
    assert host.post(url + "actions/", {"action": "ready"}).json()["status"] == "waiting"
    assert host.post(url + "join/", code).status_code == 409
    assert friend.post(url + "join/", {"invite": "güess"}).status_code == 403
    assert friend.post(url + "join/", code).json()["players"][1] == "ben"
    assert api_as(make_player()).post(url + "join/", code).status_code == 409
    assert friend.post(url + "actions/", {"action": "ready"}).json()["status"] == "playing"


def test_withdrawing_an_invitation_gives_nobody_a_win():
    host = api_as(make_player())
    match = challenge(host, "@link").json()
    match = host.post(f"/api/v1/matches/{match['id']}/actions/", {"action": "forfeit", "seq": 0}).json()
    assert (match["ending"], match["winner"], match["invite"]) == ("void", None, None)


def test_on_one_screen_the_caller_plays_both_seats():
    client = api_as(make_guest())
    url = f"/api/v1/matches/{challenge(client, '@screen', 'no-cube').json()['id']}/actions/"
    match, movers = client.post(url, {"action": "ready"}).json(), set()
    for _ in range(2):
        movers.add(match["to_act"])
        body = {"action": "move", "seq": match["seq"], "play": match["legal_plays"][0]["play"]}
        match = client.post(url, body).json()
    assert (movers, match["seats"], match["hints"]) == ({0, 1}, [0, 1], True)


def test_hints_are_only_for_ones_own_turn_in_a_casual_match_against_a_bot():
    player = make_player()
    for match in (
        make_match(players=(player, make_player())),
        make_match(players=(player, bot()), kind="event"),
    ):
        with pytest.raises(Forbidden, match="only for casual"):
            playing.note_hint(match.pk, player)
    match = make_match(players=(player, bot()))
    playing.note_hint(match.pk, player)
    assert act(match).hinted
    with pytest.raises(Conflict):
        playing.note_hint(match.pk, player)


def test_guests_stale_matches_are_pruned_and_accounts_keep_theirs(worker):
    guest = make_guest().player
    with time_machine.travel(timezone.now(), tick=False) as clock:
        stale, resumed = make_match(players=(guest, bot())), make_match(players=(guest, bot()))
        shared, own = make_match(players=(guest, make_player())), make_match()
        clock.shift(timedelta(days=10))
        act(resumed)
        clock.shift(timedelta(days=5))
        worker.sweep()
    left = dict(Match.objects.values_list("pk", "ending"))
    assert stale.pk not in left
    assert left == {resumed.pk: "", shared.pk: "void", own.pk: ""}


@pytest.mark.parametrize(
    ("slug", "count"), [("backgammon", 7), ("acey-deucey", 2), ("plakoto", 2), ("fevga", 1)]
)
def test_plays_in_any_position(slug, count):
    body = {"variant": slug, "position": position_to_json(VARIANTS[slug].position), "dice": [5, 6]}
    plays = api_as().post("/api/v1/plays/", body).json()["plays"]
    assert len(plays) == count
    assert all(play["position"][1] == body["position"][1] for play in plays)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"variant": "chess"}, "variant"),
        ({"variant": "hypergammon"}, "has 15 checkers; Hypergammon is played with 3"),
        ({"dice": [0, 7]}, "dice"),
        ({"position": [{"points": [0] * 23}] * 2}, "points"),
        ({"position": []}, "position"),
    ],
)
def test_an_impossible_question_about_plays_names_what_is_wrong(change, reason):
    body = {
        "variant": "backgammon",
        "position": position_to_json(VARIANTS["backgammon"].position),
        "dice": [1, 2],
    }
    answer = api_as().post("/api/v1/plays/", body | change)
    assert answer.status_code == 400 and reason in answer.json()["detail"]


def rematch(player, match):
    return api_as(player).post(f"/api/v1/matches/{match.pk}/rematch/")


def test_both_players_get_one_rematch_on_the_same_terms():
    match = make_match(terms_of("hypergammon", length=9, gammons=False))
    ann, bob = match.players
    assert rematch(bob, match).status_code == 409
    act(match, "forfeit")
    offered, accepted = rematch(bob, match).json(), rematch(ann, match).json()
    assert (offered["seats"], accepted["seats"], accepted["id"]) == ([0], [1], offered["id"])
    assert (accepted["rematch_of"], Match.objects.get(pk=offered["id"]).terms) == (match.pk, match.terms)

    act(Match.objects.get(pk=offered["id"]), "forfeit", seat=1)
    again = rematch(ann, match).json()
    assert (again["status"], again["rematch_of"]) == ("waiting", offered["id"])
    assert rematch(bob, match).json()["id"] == again["id"]


@pytest.mark.parametrize("opponent", ["bot-easy", "@screen", "@link"])
def test_a_rematch_is_of_the_same_kind(opponent):
    player = make_player()
    first = challenge(api_as(player), opponent).json()
    match = act(Match.objects.get(pk=first["id"]), "forfeit", seat=0)
    second = rematch(player, match).json()
    assert [second[key] for key in ("kind", "players")] == [first[key] for key in ("kind", "players")]


def test_an_events_match_has_no_rematch():
    match = act(make_match(kind="event"), "forfeit")
    assert rematch(match.player0, match).status_code == 409
