from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from players.models import Player
from tests.brackets.events import Event, refused
from tests.players.factories import PASSWORD, make_organiser, make_user
from tournaments.brackets.services.entries import admission, amending, bans, joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import setup
from tournaments.clubs.models import Club, Member
from tournaments.core.refusals import Forbidden, Invalid

pytestmark = pytest.mark.django_db


def open_event(**settings):
    return Event(0, start=False, registration_open=True, **settings)


def enter(user, event):
    return joining.enter(user, event.tournament, Entrant(player=user.player))


@pytest.fixture
def club():
    club = Club.objects.create(name="The club", slug="club")
    club.directors.add(make_organiser())
    return club


def test_an_application_waits_for_the_director_however_many_places_are_free():
    event, anna, ben = open_event(admission="approval"), make_user(), make_user()
    first, second = enter(anna, event), enter(ben, event)
    setup.update(event.owner, event.tournament, {"capacity": 10})
    leaving.withdraw(event.owner, second)
    assert (enter(ben, event).status, event[anna.player.name].status) == ("waiting", "waiting")
    assert joining.admit(event.owner, first).status == "entered"
    kinds = [kind for kind in event.tournament.audit.values_list("what", flat=True) if "application" in kind]
    assert [kind.partition(".")[2] for kind in reversed(kinds)] == [
        "made",
        "made",
        "declined",
        "made",
        "approved",
    ]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"admission": "invitation"}, "by invitation"),
        ({"admission": "members"}, "members of The club"),
        ({"min_rating": 1501}, "from 1501, and yours is 1500"),
        ({"max_rating": 1499}, "up to 1499, and yours is 1500"),
    ],
)
def test_a_condition_binds_neither_the_invited_nor_the_director(club, settings, cause):
    event, anna = open_event(owner=club.directors.get(), club=club, **settings), make_user()
    with refused(Forbidden, cause):
        enter(anna, event)
    admission.invite(event.owner, event.tournament, anna.player)
    assert enter(anna, event).status == "entered"
    assert (
        joining.enter(event.owner, event.tournament, Entrant(player=make_user().player)).status == "entered"
    )


def test_a_member_in_the_range_enters(club):
    event = open_event(
        owner=club.directors.get(), club=club, admission="members", min_rating=1500, max_rating=1500
    )
    Member.objects.create(club=club, player=(anna := make_user()).player)
    assert enter(anna, event).status == "entered"


def test_conditions_that_nobody_could_meet_are_refused():
    with pytest.raises(Invalid, match="Choose the club"):
        open_event(admission="members")
    with pytest.raises(Invalid, match="cannot be below"):
        open_event(min_rating=1600, max_rating=1500)


def test_a_ban_closes_every_way_in_until_its_last_day(club):
    director, anna = club.directors.get(), make_user()
    event = Event(1, start=False, registration_open=True, owner=director, club=club)
    left = leaving.withdraw(anna, enter(anna, event))
    bans.ban(director, anna.player, club, timezone.localdate())
    for way_in in (
        lambda: enter(anna, event),
        lambda: leaving.rejoin(anna, left),
        lambda: joining.enter(director, event.tournament, Entrant(player=anna.player)),
        lambda: amending.substitute(director, event["P1"], Entrant(player=anna.player)),
    ):
        with refused(Forbidden, "banned from the events of The club"):
            way_in()
    assert enter(anna, open_event()).status == "entered"
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert enter(anna, event).status == "entered"


def test_an_administrator_bans_from_the_site():
    anna, root = make_user(), make_organiser(is_superuser=True)
    ban, event = bans.ban(root, anna.player), open_event()
    with refused(Forbidden, "this site's events"):
        enter(anna, event)
    bans.lift(root, ban)
    assert enter(anna, event).status == "entered"


def test_a_program_plays_only_where_it_is_allowed_and_is_not_rated(api):
    api.post("/api/v1/players/", {"username": "gnu", "password": PASSWORD, "engine": True})
    assert api.get("/api/v1/players/gnu/").json()["is_engine"] is True
    program, event = Player.objects.get(username="gnu"), Event(1, start=False, registration_open=True)
    with refused(Forbidden, "does not admit programs"):
        enter(program.user, event)
    setup.update(event.owner, event.tournament, {"engines": True})
    enter(program.user, event)
    event.start()
    event.win("gnu")
    assert event.ratings() == {}
    assert b"A program plays this account" in api.get("/players/gnu/").content
