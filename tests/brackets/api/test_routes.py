"""That each route reaches its service and answers in its shape. The services' own tests hold the rules."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.brackets.events import Event
from tests.brackets.services.results.test_match_files import LEFT_WINS
from tests.matches.factories import reload
from tests.players.factories import api_as, make_organiser, make_player

pytestmark = pytest.mark.django_db


class Caller:
    """Paths are under /api/v1/, and `~` stands for the event's own."""

    def __init__(self, event, who):
        self.client, self.event_path = api_as(who), f"tournaments/{event.tournament.slug}"

    def __call__(self, method, path, body=None, status=200, **options):
        answer = getattr(self.client, method)(
            f"/api/v1/{path.replace('~', self.event_path)}", body, **options
        )
        assert answer.status_code == status, answer.content
        found = answer.json() if answer.content else None
        return found.get("results", found) if found else found


def test_an_event_is_made_from_a_template_then_changed_and_deleted():
    client = api_as(make_organiser())
    league = client.get("/api/v1/tournament-templates/").json()["results"][2]
    made = client.post(
        "/api/v1/tournaments/", {"name": "Winter", "slug": "winter", "template": "league"}
    ).json()
    assert made | league["settings"] == made
    assert (made["round_time"], made["role"], made["stages"][0]["by_rounds"]) == (7 * 86400, "owner", True)
    changed = client.patch("/api/v1/tournaments/winter/", {"patience": 600, "stages": made["stages"]}).json()
    assert changed == made | {"patience": 600}
    told = client.get("/api/v1/tournaments/winter/forecast/?entrants=6").json()["results"]
    assert told == [{"entrants": 6, "rounds": [5, 5], "matches": [15, 15], "warnings": []}]
    assert (
        client.post("/api/v1/forecasts/", {"stages": made["stages"], "entrants": 6}).json()["results"] == told
    )
    assert [each["slug"] for each in client.get("/api/v1/tournaments/?status=open").json()["results"]] == [
        "winter"
    ]
    assert client.delete("/api/v1/tournaments/winter/").status_code == 204
    assert client.get("/api/v1/tournaments/winter/").status_code == 404


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"capcity": 8}, "capcity"),
        ({"slug": "TAKEN"}, "slug"),
        ({"slug": "a/b"}, "slug"),
        ({"name": "Line\nbreak"}, "name"),
        ({"play": "postal"}, "play"),
        ({"preset": "money"}, "preset"),
        ({"length": 10**18}, "length"),
        ({"round_time": 10**18}, "round_time"),
        ({"starts_at": "0001-01-01T00:00+23:00"}, "starts_at"),
        ({"starts_at": "0001-01-02T00:00Z"}, "starts_at"),
        ({"stages": []}, "stages"),
        ({"stages": {"format": "swiss"}}, "stages"),
        ({"stages": ["swiss"]}, "stages.0"),
        ({"stages": [{"format": ["swiss"]}]}, "stages.0.format"),
        ({"stages": [{"format": "swiss", "preset": {}}]}, "stages.0.preset"),
        ({"stages": [{"format": "swiss", "length": True}]}, "stages.0.length"),
        ({"stages": [{"format": "swiss", "by_round": "final"}]}, "stages.0.by_round"),
        ({"stages": [{"format": "swiss", "by_round": [{"section": []}]}]}, "stages.0.by_round"),
    ],
)
def test_bad_settings_name_their_field(body, field):
    event = Event(0, start=False, slug="taken")
    answer = Caller(event, event.owner)("post", "tournaments/", {"name": "Cup", "slug": "cup", **body}, 400)
    assert list(answer["fields"]) == [field]


def test_a_draft_and_its_seed_are_the_organisers_until_published():
    event = Event(4, auto_publish=False)
    owner, anyone = Caller(event, event.owner), Caller(event, None)
    owner("post", "~/redraw/", {"seed": "again"}, 202)
    event.advance()
    owner("post", "~/swap/", {"entries": [event["P1"].pk, event["P2"].pk]}, 204)
    first = owner("get", "~/draft/")[0]
    assert (first["names"], owner("get", "~/")["seed"]) == (["P2", "P4"], "again")
    assert (anyone("get", "~/pairings/"), anyone("get", "~/standings/"), anyone("get", "~/")["seed"]) == (
        [],
        [],
        None,
    )
    anyone("get", f"pairings/{first['id']}/", status=404)
    owner("post", "~/publish/")
    assert (anyone("get", f"pairings/{first['id']}/"), anyone("get", "~/")["seed"]) == (first, "again")


def test_changes_to_the_field():
    event = Event(
        0, {"format": "consolation", "last_chance": True}, start=False, registration_open=True, capacity=5
    )
    ann = make_player("ann")
    owner, player = Caller(event, event.owner), Caller(event, ann)
    entry = f"entries/{player('post', '~/entries/', {'player': 'ANN'}, 201)['id']}"
    owner("post", "~/entries/", {"player": "nobody"}, 400)
    owner("post", "~/entries/", {"name": "Ben", "bot": "easy"}, 400)
    assert player("post", f"{entry}/check-in/")["checked_in"]
    assert player("post", f"{entry}/last-chance/")["last_chance"]
    assert player("post", f"{entry}/withdraw/", {"reason": "Flu."})["status"] == "withdrawn"
    assert player("post", f"{entry}/rejoin/")["status"] == "entered"
    listed = {"text": "Ann\nP2\nP3\nP4\nP5\nP6", "choices": {"1": "@skip"}}
    assert [row["status"] for row in owner("post", "~/roster/preview/", listed)["rows"]][:2] == [
        "skipped",
        "new",
    ]
    upload = {"file": SimpleUploadedFile("list.csv", listed["text"].encode()), "choices.1": "ann"}
    assert owner("post", "~/roster/", upload, 201, format="multipart")["counts"]["new"] == 5
    assert owner("post", f"entries/{event['P6'].pk}/admit/")["status"] == "entered"
    owner("post", "~/seeds/", {"seeds": [{"entry": event[f"P{n}"].pk, "seed": n} for n in range(2, 7)]}, 204)
    event.start()
    event.win("P4")
    assert owner("post", f"{entry}/re-enter/", status=201)["name"] == "ann (2)"
    assert owner("post", f"entries/{event['P5'].pk}/substitute/", {"name": "Sub"})["name"] == "Sub"
    assert owner("post", f"entries/{event['P6'].pk}/disqualify/")["status"] == "disqualified"
    assert len(player("get", "~/entries/")) == 7


def test_a_result_is_corrected_through_a_preview():
    event = Event(4)
    event.play_out()
    owner, pairing = Caller(event, event.owner), f"pairings/{event.pairing('M1-1').pk}"
    right = {"winner": event["P4"].pk, "score": [2, 3]}
    owner("post", f"{pairing}/result/", right, 409)
    assert (
        owner("post", f"{pairing}/correction/", {**right, "reason": "Slip."}, 409)["code"]
        == "needs_confirmation"
    )
    preview = owner("post", f"{pairing}/correction/preview/", right)
    assert (
        owner("post", f"{pairing}/correction/", {**right, "reason": "Slip.", "token": preview["token"]})
        == preview
    )
    revisions = owner("get", f"{pairing}/revisions/")
    assert [(each["score"], each["reason"]) for each in revisions] == [(None, ""), ([2, 3], "Slip.")]
    record = next(each for each in owner("get", "~/audit/") if each["action"] == "correct")
    assert (record["actor"], record["text"]) == (event.owner.username, preview["summary"])
    assert owner("post", "~/close/")["closed_early"]


def test_an_assistant_and_the_players_bring_in_results():
    event, helper = Event(8, accounts=True), make_player("helper")
    owner, desk = Caller(event, event.owner), Caller(event, helper)
    first, second, third, fourth = (f"pairings/{pairing.pk}" for pairing in event.open())
    owner("post", "~/assistants/", {"username": "Helper"}, 201)
    assert owner("get", "~/assistants/") == [{"username": "helper"}]
    assert desk("post", f"{first}/begin/")["status"] == "playing"
    assert owner("post", f"{first}/table/", {"table": 9})["table"] == 9
    p1, p8 = Caller(event, event.user("P1")), Caller(event, event.user("P8"))
    wrong = p8("post", f"{first}/reports/", {"winner": event["P8"].pk}, 201)
    p1("post", f"reports/{wrong['id']}/reject/")
    right = p1("post", f"{first}/reports/", {"winner": event["P1"].pk, "score": [3, 0]}, 201)
    view = desk("get", "~/desk/")
    assert (len(view["ready"]), len(view["playing"]), view["reports"]) == (3, 1, [right])
    owner("post", f"notes/{view['notes'][0]['id']}/dismiss/", status=204)
    desk("post", f"reports/{right['id']}/confirm/")
    assert [each["status"] for each in p8("get", f"{first}/reports/")] == ["rejected", "confirmed"]
    assert desk("post", f"{second}/walkover/", {"winner": event["P4"].pk})["walkover"]
    assert desk("post", f"{third}/no-show/")["status"] == "void"

    def file():
        return {"file": SimpleUploadedFile("match.mat", LEFT_WINS), "left": event["P6"].pk}

    assert desk("post", f"{fourth}/file/preview/", file(), format="multipart")["players"] == ["Ann", "Ben"]
    assert desk("post", f"{fourth}/file/", file(), 201, format="multipart")["pairing"]["score"] == [0, 3]
    owner("delete", "~/assistants/helper/", status=204)
    desk("get", "~/desk/", status=403)


def test_the_director_controls_a_hosted_match():
    event = Event(2, play="hosted", preset="tournament")
    owner, match, first = Caller(event, event.owner), event.open()[0].match, event["P1"].pk
    pairing, deadline = f"pairings/{event.open()[0].pk}", timezone.now() + timedelta(days=1)
    owner("post", f"{pairing}/pause/")
    assert reload(match).paused
    owner("post", f"{pairing}/resume/")
    owner("post", f"{pairing}/add-time/", {"entry": first, "seconds": 60})
    owner("post", f"{pairing}/penalty/", {"entry": first, "points": 2})
    assert (reload(match).live_state().reserve, reload(match).score) == ((900_000, 840_000), (0, 2))
    owner("post", f"{pairing}/retry-bot/", status=409)
    assert owner("post", f"{pairing}/deadline/", {"deadline": deadline})["deadline"] is not None
    for never in ("0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00", "soon"):
        owner("post", f"{pairing}/deadline/", {"deadline": never}, 400)
    assert owner("post", f"{pairing}/switch/", {"play": "board"})["match"] is None


@pytest.mark.parametrize("path", ["", "pairings/", "standings/", "entries/", "desk/", "audit/"])
def test_a_list_takes_the_same_queries_for_a_field_of_any_size(path):
    def queries(players):
        event = Event(players)
        event.win("P1")
        owner = Caller(event, event.owner)
        with CaptureQueriesContext(connection) as captured:
            owner("get", f"~/{path}")
        return len(captured)

    assert queries(4) == queries(64)


def test_a_player_cannot_leave_and_rejoin_without_end_but_the_organiser_has_no_limit(settings):
    settings.RATE_LIMITS = True
    event = Event(2, accounts=True, start=False, registration_open=True)
    routes = [f"/api/v1/entries/{event['P1'].pk}/{action}/" for action in ("withdraw", "rejoin")] * 16
    organiser, player = api_as(event.owner), api_as(event.user("P1"))
    assert {organiser.post(route).status_code for route in routes} == {200}
    assert [player.post(route).status_code for route in routes] == [200] * 30 + [429] * 2
    browser = Client()
    browser.force_login(event.user("P1"))
    assert browser.post(routes[0].removeprefix("/api/v1")).status_code == 429


def test_a_finished_group_table_can_be_read_and_stays_when_a_qualifier_leaves():
    event = Event(6, {"format": "round_robin", "groups": 2, "advance": 2}, {"format": "single_elimination"})
    anyone = Caller(event, None)
    while not anyone("get", "~/standings/?stage=2"):
        event.play_round()
    groups = anyone("get", "~/standings/?stage=1")
    places = {row["entry"]: (row["group"], row["group_rank"]) for row in groups}
    assert sorted(places.values()) == [(group, rank) for group in (0, 1) for rank in (1, 2, 3)]
    Caller(event, event.owner)("post", f"entries/{groups[0]['entry']}/withdraw/", {"reason": "نمی\u200cآید"})
    assert anyone("get", "~/standings/?stage=1") == groups
    assert {
        row["entry"]: (row["group"], row["group_rank"]) for row in anyone("get", "~/standings/")
    } == places


def test_a_seed_that_was_read_as_null_can_be_sent_back():
    event = Event(2, start=False)
    assert Caller(event, event.owner)("patch", "~/", {"seed": None})["seed"] is None
