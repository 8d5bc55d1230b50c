from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from players.export import personal_data
from players.services.closing import close_account
from tests.brackets.events import Event
from tests.clubs.club import Club
from tests.desk.visitor import Visitor
from tests.players.factories import api_as, make_organiser, make_player, make_user
from tests.public.pages import words
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.entries import leaving
from tournaments.brackets.services.lifecycle import copying, running, setup
from tournaments.clubs.models import Member
from tournaments.matches.models import Preset
from tournaments.rosters import importing
from tournaments.rosters.reading import read_roster

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club()


def test_every_director_runs_the_clubs_events_until_they_are_removed(club):
    second = make_organiser("second")
    change = f"/api/v1/tournaments/{club.event(start=False).tournament.slug}/"
    assert api_as(second).patch(change, {"name": "Ours"}).status_code == 403
    assert club.api.post(f"{club.path}directors/", {"username": "second"}).status_code == 201
    assert api_as(second).patch(change, {"name": "Ours"}).status_code == 200
    assert api_as(second).delete(f"{club.path}directors/{club.director.username}/").status_code == 204
    assert club.api.patch(change, {"name": "Mine"}).status_code == 403
    assert api_as(second).delete(f"{club.path}directors/second/").json()["code"] == "last_director"


def test_making_someone_a_director_does_not_make_them_an_organiser(club):
    answer = club.api.post(f"{club.path}directors/", {"username": make_user().username})
    assert answer.status_code == 400 and "organiser" in answer.json()["detail"]


def test_a_typed_name_is_the_member_of_that_name_and_nobody_from_elsewhere(club):
    club.bring_in("2025-01-07,Zoë Müller,Bo Chen,5")
    elsewhere, stranger = Club().event("Cy Diaz", "Di Ray")["Cy Diaz"].player, make_player(name="Ann Lee")
    event = club.event("zoe muller", "Cy Diaz", "Ann Lee")
    assert event["Zoë Müller"].player == club["Zoë Müller"]
    assert event["Cy Diaz"].player != elsewhere and event["Ann Lee"].player != stranger
    assert club.names() == ["Ann Lee", "Bo Chen", "Cy Diaz", "Zoë Müller"]


def test_a_founders_own_regular_joins_the_club_unless_the_name_is_in_doubt(club):
    club.bring_in("2025-01-07,Cy,Di,5")
    before = club.event("Ann", "Bo", "Bo", "Cy", club=None, start=False)
    event = club.event("Ann", "Bo", "Cy")
    assert [event[name].player == before[name].player for name in ("Ann", "Bo", "Cy")] == [True, False, False]
    assert club.names() == ["Ann", "Bo", "Cy", "Di"]


def test_a_roster_offers_a_strangers_account_at_a_club_and_never_anothers_record(club):
    make_player("ann", name="Ann Lee")
    regular = make_player("bo", name="Bo Chen")
    Club().event("Cy Diaz", "Di Ray")
    club.event(regular, start=False)

    def verdicts(event):
        plan = importing.preview(event.owner, event.tournament, read_roster("Ann Lee\nBo Chen\nCy Diaz"))
        return [(each.status, [known.username for known in each.candidates]) for each in plan.verdicts]

    assert verdicts(club.event(start=False)) == [("new", ["ann"]), ("known", ["bo"]), ("new", [])]
    assert verdicts(Event(0, start=False))[2] == ("new", [])


def test_namesakes_stay_apart_and_the_desk_asks_which_is_meant(club):
    for note in ("the elder", "the younger"):
        club.api.post(f"{club.path}members/", {"name": "John Smith", "note": note})
    event = club.event(start=False)
    entries = f"/api/v1/tournaments/{event.tournament.slug}/entries/"
    assert club.api.post(entries, {"name": "John Smith"}).json()["code"] == "namesakes"
    desk = Visitor(club.director, event.tournament).open("players/").press("add", name="John Smith")
    assert "the elder" in desk.text and "the younger" in desk.text
    desk.press("add")
    assert event["John Smith"].player.memberships.get().note == "the elder"
    desk.press("add", name="John Smith").press("add_new")
    assert club.names() == ["John Smith"] * 3


def test_details_reach_only_the_clubs_directors_and_the_member(club):
    ann = make_user("ann")
    details = {
        "email": "ann@club.example",
        "phone": "0113 496 0000",
        "number": "GB-771",
        "note": "left-handed",
    }
    assert club.api.post(f"{club.path}members/", {"player": "ann", **details}).status_code == 201
    assert club.get("members/")[0].items() >= details.items()
    other = Club()
    other.event(ann.player, start=False)
    for api, path in ((api_as(), club.path), (other.api, club.path), (other.api, other.path)):
        assert not any(value in api.get(f"{path}members/").text for value in details.values())
    assert "GB-771" in str(personal_data(ann)) and "GB-771" not in str(personal_data(club.director))
    close_account(ann)
    assert not Member.objects.exclude(email="", phone="", number="", note="").exists()
    assert club.names() == []


def test_a_starting_rating_is_where_the_clubs_rating_begins(club):
    club.bring_in("2025-01-07,Ann,Bo,7")
    assert [row[1] for row in club.ratings()] == pytest.approx([1526.087, 1473.913], abs=0.001)
    for name in ("Ann", "Bo"):
        club.api.patch(f"{club.path}members/{club[name].username}/", {"starting_rating": 1700})
    assert [row[1] for row in club.ratings()] == pytest.approx([1726.087, 1673.913], abs=0.001)


def test_an_event_that_joins_a_club_brings_its_players_and_results(club):
    event = club.night("Ann", "Bo", club=None)
    assert club.ratings() == []
    setup.update(club.director, event.tournament, {"club": club.row})
    assert [row[0] for row in club.ratings()] == club.names() == ["Ann", "Bo"]
    assert club["Ann"].custody.club == club.row
    setup.update(club.director, event.tournament, {"club": None})
    assert club.ratings() == []


def test_a_visiting_member_cannot_be_renamed_by_their_host(club):
    club.bring_in("2025-01-07,Ann,Bo,7")
    host = Club()
    entry = host.event(club["Ann"], start=False)["Ann"]
    assert host.api.post(f"/api/v1/entries/{entry.pk}/rename/", {"name": "X"}).status_code == 409
    assert host.api.patch(f"{host.path}members/{entry.player.username}/", {"name": "X"}).status_code == 403


def test_an_administrator_makes_an_organiser_with_one_tap():
    ann = make_user("ann")
    assert (
        api_as(ann).post("/api/v1/organiser-requests/", {"message": "Leeds, on Tuesdays"}).status_code == 201
    )
    admin = Visitor(make_organiser(is_superuser=True)).open("/admin/")
    assert "Leeds, on Tuesdays" in admin.text
    admin.address = "/admin/clubs/club/requests/"
    assert "ann is now an organiser" in admin.press("approve").text
    assert api_as(ann).post("/api/v1/clubs/", {"name": "Leeds", "slug": "leeds"}).status_code == 201


def test_a_copy_has_every_setting_and_stage_and_no_players(club):
    Preset.objects.create(slug="house", name="House", owner=club.director)
    stages = [
        {"format": "round_robin", "groups": 2, "advance": 1},
        {"format": "single_elimination", "length": 9},
    ]
    old = club.event(
        *"ABCD", stages=stages, preset="house", length=3, tables=4, weight=2, seed="lot"
    ).tournament
    Preset.objects.filter(slug="house").delete()
    answer = club.api.post(f"/api/v1/tournaments/{old.slug}/copy/", {"name": "Next", "slug": "next"})
    assert answer.status_code == 201
    new = Tournament.objects.get(slug="next")
    kept = set(setup.SETTINGS) - set(copying.NOT_COPIED)
    assert {name: getattr(new, name) for name in kept} == {name: getattr(old, name) for name in kept}
    assert list(new.stages.values("options", "schedule")) == list(old.stages.values("options", "schedule"))
    assert (new.seed, new.status, new.entries.count()) == ("", "open", 0)


def test_a_copy_is_next_week_at_the_same_time_on_the_clock(club, settings):
    settings.TIME_ZONE = "Europe/London"
    start = datetime(2025, 3, 25, 19, 30, tzinfo=UTC)  # the clocks go forward that Sunday
    old = club.event(start=False, name="Club night 12", starts_at=start).tournament
    for days, weeks in ((-1, 1), (1, 1), (15, 3)):
        with time_machine.travel(start + timedelta(days=days)):
            new = copying.copy(club.director, old)
        assert (new.name, new.starts_at) == ("Club night 13", start + timedelta(weeks=weeks, hours=-1))
    assert copying.next_name("Open 2025") == "Open 2025"


def test_ticking_who_has_come_enters_and_checks_them_in(club):
    club.night("Yan", "Zed")
    club.bring_in("2025-01-07,Ann,Bo,7")
    event = club.event("Bo", start=False, check_in=True)
    desk = Visitor(club.director, event.tournament).open("players/arrivals/")
    assert desk.text.index("Zed") < desk.text.index("Others") < desk.text.index("Ann Anchor")
    desk.press("arrive", player=[club["Zed"].pk, club["Bo"].pk])
    assert [(entry.name, entry.checked_in) for entry in event.tournament.entries.all()] == [
        ("Bo", True),
        ("Zed", True),
    ]


def test_the_pages_show_winners_titles_clubs_and_every_opponent(club, client):
    club.bring_in(
        "".join(f"2025-01-07,Ann,Rival {letter},7\n" for letter in "ABCDEFGHIJKLMN") + "2025-01-08,Bo,Ann,3"
    )
    club.night("Ann", "Bo", name="Winter Cup")
    running.close(club.director, club.event("Ann", "Bo", name="Rained off").tournament, "Rain")
    club.event(start=False, name="Spring Cup")
    page = words(client.get(club.row.get_absolute_url()))
    assert "Spring Cup" in page and "No winner" in page
    assert [[entry["name"] for entry in row["winners"]] for row in club.get("winners/")] == [[], ["Ann"]]
    ann = club["Ann"].username
    own = words(client.get(f"/players/{ann}/"))
    assert "1 title Winter Cup" in own and "Anchor" in own and "All opponents" in own
    records = club.api.get(f"/api/v1/players/{ann}/opponents/").json()["results"]
    assert len(records) == 15
    assert (records[0]["rated"], records[0]["imported"]) == (
        {"wins": 1, "losses": 0},
        {"wins": 0, "losses": 1},
    )


def test_a_title_follows_a_correction_and_a_disqualification(club):
    event = club.night("Ann", "Bo")

    def holder():
        return [entry["name"] for entry in club.get("winners/")[0]["winners"]]

    assert holder() == ["Ann"]
    event.correct(event.pairings().get(), "Bo")
    assert holder() == ["Bo"]
    leaving.disqualify(club.director, event["Bo"], "Loaded dice")
    assert holder() == ["Ann"]
