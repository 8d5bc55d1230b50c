import pytest

from tests.brackets.events import Event
from tests.notifications.hearing import kinds, listed, post, settle, texts
from tests.players.factories import api_as, make_player, make_user
from tests.public.pages import fetch, read, visitor
from tournaments.brackets.services.entries import amending
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.clubs.models import Club
from tournaments.festivals.models import Festival
from tournaments.notifications.models import Broadcast, Notice
from tournaments.notifications.services import announcing, broadcasting, messaging

pytestmark = pytest.mark.django_db
MARKUP = "<script>alert(1)</script> %(x)s {{ 7 }}"


@pytest.fixture
def event():
    event = Event(4, accounts=True)
    event.path = f"pairings/{event.pairing_of('P1').pk}/"
    return event


def said(user, event):
    return [each["text"] for each in listed(user, f"{event.path}messages/")]


def test_the_players_and_the_director_share_a_thread_in_which_text_stays_text(event):
    ann, dan = event.user("P1"), event.user("P4")
    post(ann, f"{event.path}messages/", text=MARKUP)
    post(event.owner, f"{event.path}messages/", text="Play by Friday")
    post(dan, f"{event.path}messages/", text="Γεια\r\nσου")
    assert said(ann, event) == said(event.owner, event) == [MARKUP, "Play by Friday", "Γεια\nσου"]
    assert texts(dan, "message")[0] == f"Club night: P1 wrote: {MARKUP}"
    assert texts(event.owner, "message") == ["Club night: P4 wrote: Γεια\nσου"], (
        "only once they have joined in"
    )
    for page in (f"/me/{event.path}", "/me/notices/"):
        assert "&lt;script&gt;" in (html := visitor(dan).get(page).text) and "<script>alert" not in html
    assert api_as(event.user("P2")).get(f"/api/v1/{event.path}messages/").status_code == 403


def test_a_substitute_does_not_read_what_was_written_before_they_came(event):
    post(event.user("P1"), f"{event.path}messages/", text="Private")
    amending.substitute(event.owner, event["P4"], Entrant(player=(newcomer := make_player())))
    assert said(newcomer.user, event) == []


def test_muting_hides_a_player_silently_but_never_the_director(event):
    ann, dan = event.user("P1"), event.user("P4")
    post(dan, f"{event.path}messages/", text="Rude")
    for muted in (dan, event.owner):
        post(ann, f"players/{muted.username}/mute/")
        post(muted, f"{event.path}messages/", text=f"From {muted.pk}")
    assert said(ann, event) == [f"From {event.owner.pk}"] and len(texts(ann, "message")) == 1
    assert len(said(dan, event)) == len(said(event.owner, event)) == 3
    api_as(ann).delete(f"/api/v1/players/{dan.username}/mute/")
    assert len(said(ann, event)) == 3


def test_a_report_and_a_call_reach_the_desk_once_and_not_the_opponent(event, worker):
    ann, dan = event.user("P1"), event.user("P4")
    message = post(dan, f"{event.path}messages/", text="Rude")
    post(dan, f"messages/{message['id']}/report/", 409)
    for _tap in range(2):
        post(ann, f"messages/{message['id']}/report/")
        post(ann, f"{event.path}call/", text="The cube is wrong")
    settle(worker)
    report, call = texts(event.owner, "desk.call")
    assert f"reports a message from {dan.username}" in report and "“The cube is wrong”" in call
    assert (
        len(api_as(event.owner).get(f"/api/v1/tournaments/{event.tournament.slug}/desk/").json()["notes"])
        == 2
    )
    assert said(dan, event) == ["Rude"] and "Reported" not in visitor(dan).get(f"/me/{event.path}").text


@pytest.mark.parametrize("text", ["", " \n ", "x" * 1001, "a\n" * 31, "bell\x07", "\u202eflipped"])
def test_text_that_is_empty_long_or_unprintable_is_refused(event, text):
    for user, path in (
        (event.user("P1"), f"{event.path}messages/"),
        (event.owner, f"tournaments/{event.tournament.slug}/announcements/"),
    ):
        assert "text" in post(user, path, 400, text=text)["fields"]


def test_the_stated_limits_hold(event, monkeypatch):
    ann, announce = event.user("P1"), f"tournaments/{event.tournament.slug}/announcements/"
    for user, path, allowed in (
        (ann, f"{event.path}messages/", 30),
        (ann, f"{event.path}call/", 5),
        (event.owner, announce, 20),
    ):
        api = api_as(user)
        statuses = [api.post(f"/api/v1/{path}", {"text": f"No. {n}"}).status_code for n in range(allowed + 1)]
        assert statuses == [201] * allowed + [429]
    kept = visitor(ann).post(f"/me/{event.path}", {"do": "write", "text": "Not lost"})
    assert kept.status_code == 429 and ">Not lost</textarea>" in kept.text
    monkeypatch.setattr(messaging, "MOST_MESSAGES", 0)
    assert post(event.user("P4"), f"{event.path}messages/", 409, text="More")["code"] == "too_many"


def test_an_announcement_is_on_the_page_and_the_wall_until_it_is_taken_down(event, worker):
    assert "Lunch" not in read(event) + read(event, "wall/")
    made = post(
        event.owner, f"tournaments/{event.tournament.slug}/announcements/", 201, text=f"Lunch {MARKUP}"
    )
    settle(worker)
    assert "Lunch" in read(event) and "Lunch &lt;script" in fetch(event, "wall/").text
    assert texts(event.user("P3"), "announcement") == [f"Club night: Lunch {MARKUP}"]
    api_as(event.owner).delete(f"/api/v1/announcements/{made['id']}/")
    assert "Lunch" not in read(event) + read(event, "wall/") and "announcement" not in kinds(event.user("P3"))


def test_a_festival_or_club_reaches_each_of_its_people_once(worker, monkeypatch):
    monkeypatch.setattr(broadcasting, "AT_ONCE", 2)
    first = Event(3, accounts=True, start=False)
    club, festival = (
        Club.objects.create(name="Club", slug="c"),
        Festival.objects.create(name="Days", slug="d", owner=first.owner),
    )
    club.directors.add(first.owner)
    second = Event(1, accounts=True, start=False, owner=first.owner)
    post(first.owner, f"tournaments/{second.tournament.slug}/entries/", player=first.user("P1").username)
    type(first.tournament).objects.update(festival=festival)
    member, gone = make_user(), make_user()
    club.members.create(player=member.player)
    club.members.create(player=gone.player, active=False)
    post(first.owner, "festivals/d/announcements/", text="Doors close at six")
    post(first.owner, "clubs/c/announcements/", text="New venue")
    settle(worker)
    assert Notice.objects.filter(announcement__festival=festival).count() == 4
    assert [each.user for each in Notice.objects.filter(announcement__club=club)] == [member]
    assert "Doors close at six" in read(second, "wall/") and not Broadcast.objects.exists()


def test_announcing_costs_the_same_whatever_the_field(django_assert_max_num_queries):
    event = Event(40, accounts=True, start=False)
    with django_assert_max_num_queries(14):
        announcing.announce(event.owner, event.tournament, "Hello")
    assert not Notice.objects.exists()
