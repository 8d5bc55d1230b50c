"""Nobody gets a club's people, or into its events, by a side door."""

import pytest

from tests.brackets.events import Event, refused
from tests.clubs.club import Club
from tests.players.factories import make_organiser, make_player
from tournaments.brackets.services.entries import amending, joining, leaving, squads
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import setup, staff
from tournaments.clubs.selectors.custody import keeps
from tournaments.clubs.services import clubs
from tournaments.core.refusals import Forbidden
from tournaments.festivals.services import setup as festivals

pytestmark = pytest.mark.django_db

BLITZ = ({"format": "qualifier", "size": 4}, {"format": "single_elimination"})


@pytest.mark.parametrize("way", ["enter", "substitute", "change of club"])
def test_handing_an_event_to_an_organiser_does_not_win_their_people(way):
    theirs, club = Event(1, start=False), Club()
    record, event = theirs["P1"].player, club.event("Ann", start=False)
    staff.hand_over(club.director, event.tournament, theirs.owner)
    if way == "substitute":
        amending.substitute(club.director, event["Ann"], Entrant(player=record))
    else:
        joining.enter(club.director, event.tournament, Entrant(player=record))
    if way == "change of club":
        setup.update(club.director, event.tournament, {"club": Club(club.director).row})
    assert "P1" in club.names()
    assert (keeps(theirs.owner, record), keeps(club.director, record)) == (True, False)


def test_an_organiser_brings_their_own_people_to_the_club():
    club, other = Club(), make_organiser()
    clubs.add_director(club.director, club.row, other)
    record = Event(1, start=False, owner=other)["P1"].player
    joining.enter(other, club.event(start=False).tournament, Entrant(player=record))
    assert keeps(club.director, record)


def test_a_former_director_keeps_none_of_the_clubs_festivals():
    club, other = Club(), make_organiser()
    clubs.add_director(club.director, club.row, other)
    festival = festivals.create(other, {"name": "Open", "slug": "open", "club": club.row})
    clubs.remove_director(club.director, club.row, other)
    assert not festival.is_directed_by(other)


def test_a_change_of_partner_makes_nobody_a_member_of_a_closed_club():
    club, (ann, bo, cy) = Club(), (make_player(name=name) for name in ("Ann", "Bo", "Cy"))
    club.event(ann, bo, start=False)
    event = club.event(start=False, sides="pair", admission="members", registration_open=True)
    pair = joining.enter(ann.user, event.tournament, Entrant(members=[Entrant(ann), Entrant(bo)]))
    with refused(Forbidden, "for the members"):
        squads.set_members(ann.user, pair, [Entrant(ann), Entrant(cy)])
    assert club.names() == ["Ann", "Bo"]
    squads.set_members(club.director, pair, [Entrant(ann), Entrant(cy)])
    assert club.names() == ["Ann", "Bo", "Cy"]


def test_an_applicants_new_partner_waits_to_be_a_member():
    club, (ann, bo, cy) = Club(), (make_player(name=name) for name in ("Ann", "Bo", "Cy"))
    event = club.event(start=False, sides="pair", admission="approval", registration_open=True)
    pair = joining.enter(ann.user, event.tournament, Entrant(members=[Entrant(ann), Entrant(bo)]))
    squads.set_members(ann.user, pair, [Entrant(ann), Entrant(cy)])
    assert club.names() == []
    joining.admit(club.director, pair)
    assert club.names() == ["Ann", "Cy"]


def test_a_declined_applicant_to_running_qualifiers_can_only_apply_again():
    event, ann = Event(4, *BLITZ, admission="approval", registration_open=True), make_player()
    entry = joining.enter(ann.user, event.tournament, Entrant(ann))
    leaving.withdraw(event.owner, entry)
    with refused(Forbidden, "Ask the director"):
        joining.re_enter(ann.user, entry)
    again = joining.enter(ann.user, event.tournament, Entrant(ann))
    assert (again.status, again.awaits_approval) == ("waiting", True)
    assert joining.admit(event.owner, again).status == "entered"


def test_a_disqualified_pair_cannot_free_its_members_to_enter_again():
    event = Event(0, start=False, sides="pair", registration_open=True)
    ann, bo, cy = (make_player() for _ in range(3))
    pair = joining.enter(ann.user, event.tournament, Entrant(members=[Entrant(ann), Entrant(bo)]))
    leaving.disqualify(event.owner, pair)
    with refused(Forbidden, "Ask the director"):
        squads.set_members(ann.user, pair, [Entrant(bo), Entrant(cy)])
