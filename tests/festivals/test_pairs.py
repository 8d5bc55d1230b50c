"""Two people who play one match."""

import pytest

from players.services.closing import close_account
from tests.brackets.events import refused
from tests.festivals.weekend import Weekend
from tests.matches.factories import reload
from tests.players.factories import api_as
from tests.public.pages import read, visitor, words
from tournaments.brackets.services.entries import joining, squads
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.results import reports
from tournaments.core.refusals import Conflict, Invalid
from tournaments.ratings.models import Rating

pytestmark = pytest.mark.django_db


def doubles(weekend, **settings):
    event = weekend.event("Doubles", [], sides="pair", festival=None, start=False, **settings)
    for two in (("Ann", "Bo"), ("Cy", "Di")):
        joining.enter(
            weekend.owner, event.tournament, Entrant(members=[weekend.entrant(name) for name in two])
        )
    return event


def test_a_pair_is_unrated_shows_on_both_pages_and_is_no_person():
    weekend = Weekend()
    event = doubles(weekend)
    event.start()
    pairing, pair = event.open()[0], event["Ann & Bo"]
    assert "Table 1, against Cy & Di" in read(event, user=weekend["Bo"].user)
    reports.confirm(weekend["Di"].user, reports.report(weekend["Bo"].user, pairing, pair.pk))
    event.advance()
    assert (event.table()[0], Rating.objects.count()) == ((1, "Ann & Bo", 1, 0), 0)
    for name in ("Ann", "Bo"):
        assert "Ann & Bo Doubles" in words(visitor().get(weekend[name].get_absolute_url()))
    assert "Place 1, with 1 won" in words(visitor().get(pair.player.get_absolute_url()))
    api = api_as(weekend.owner)
    assert api.get(f"/api/v1/players/{pair.player.username}/").status_code == 404
    shown = api.get(f"/api/v1/tournaments/{event.tournament.slug}/entries/").json()["results"][0]
    assert (shown["player"], [each["name"] for each in shown["members"]]) == (None, ["Ann", "Bo"])
    assert "Ann & Bo" not in words(visitor(weekend.owner).get("/admin/players/player/"))


def test_either_partner_moves_in_a_hosted_match():
    weekend = Weekend()
    event = doubles(weekend, play="hosted", length=1)
    event.start()
    match = event.open()[0].match
    path, apis = f"/api/v1/matches/{match.pk}/", {name: api_as(weekend[name].user) for name in weekend.people}
    for name in ("Bo", "Cy"):
        assert [each["id"] for each in apis[name].get("/api/v1/me/matches/").json()["results"]] == [match.pk]
        assert (
            apis[name].post(f"{path}actions/", {"seq": reload(match).seq, "action": "ready"}).status_code
            == 200
        )
    mover = ("Ann", "Di")[reload(match).to_act]
    shown = apis[mover].get(path).json()
    move = {"seq": shown["seq"], "action": "move", "play": shown["legal_plays"][0]["play"]}
    assert api_as(weekend["Stranger"].user).post(f"{path}actions/", move).status_code == 403
    assert apis[mover].post(f"{path}actions/", move).status_code == 200


def test_who_can_be_in_a_pair():
    weekend = Weekend()
    event = doubles(weekend)
    for kind, saying, entrant in (
        (Invalid, "needs its two members", weekend.entrant("Ed")),
        (Invalid, "A pair has two members", weekend.entrant(["Ed", "Flo", "Gus"])),
        (Invalid, "named twice", weekend.entrant(["Ed", "Ed"])),
        (Conflict, "Ann has already entered this event, in Ann & Bo", weekend.entrant(["Ed", "Ann"])),
    ):
        with refused(kind, saying):
            joining.enter(weekend.owner, event.tournament, entrant)
    squads.set_members(weekend["Bo"].user, event["Ann & Bo"], [weekend.entrant("Bo"), Entrant(name="Zoë")])
    assert event["Bo & Zoë"]


def test_a_closed_account_leaves_its_pair_and_the_pairs_name():
    weekend = Weekend()
    event = doubles(weekend)
    event.start()
    close_account(weekend["Ann"].user)
    event.advance()
    assert (event.status, event.table()[0][1]) == ("finished", "Cy & Di")
    assert "Ann" not in read(event, "standings/") + str(list(event.tournament.audit.values("text", "params")))
