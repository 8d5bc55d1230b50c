"""What has been paid stays written down, whatever happens to the entry."""

import pytest

from players.export import personal_data
from tests.brackets.events import Event, refused
from tests.clubs.club import Club
from tournaments.brackets.services.lifecycle import setup
from tournaments.core.refusals import Conflict
from tournaments.prizes import selectors, services

pytestmark = pytest.mark.django_db

PURSE = {"fee": "10", "re_entry_fee": "6"}


def test_a_merge_does_not_turn_a_fee_into_a_re_entrys():
    club = Club()
    event = club.night("Ann", "Bo", "Jon", "John", purse=PURSE)
    services.mark_all_paid(event.owner, event.tournament)
    merged = club.merge(club["Jon"], club["John"])
    assert (merged.status_code, selectors.sheet(event.tournament).fees) == (201, 40)
    assert club.undo(merged).status_code == 200
    assert [tab.fee for tab in selectors.tabs_of(event.tournament).values()] == [None] * 4


def test_an_event_is_not_deleted_while_it_holds_fees():
    event = Event(2, start=False, purse=PURSE)
    services.set_payment(event.owner, event["P1"], True)
    with refused(Conflict, "Refund it first"):
        setup.delete(event.owner, event.tournament)
    services.set_payment(event.owner, event["P1"], False)
    setup.delete(event.owner, event.tournament)


def test_an_export_has_ones_own_payments():
    event = Event(2, start=False, accounts=True, purse=PURSE)
    services.mark_all_paid(event.owner, event.tournament)
    [tab] = personal_data(event.user("P1"))["records"]["prizes.tab"]
    assert (tab["entry"], tab["paid"]) == (event["P1"].pk, True)
