"""A name that is typed twice in one weekend is one person."""

import pytest

from tests.brackets.events import KNOCKOUT, Event, refused
from tests.festivals.weekend import Weekend
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.core.refusals import Conflict

pytestmark = pytest.mark.django_db


def test_someone_typed_into_three_events_is_called_to_one_table():
    weekend = Weekend()
    events = [Event(2, owner=weekend.owner, festival=weekend.festival) for _ in range(2)]
    doubles = weekend.event("Doubles", [], start=False, sides="pair")
    for names in (("P1", "Ann"), ("Bo", "Cy")):
        joining.enter(weekend.owner, doubles.tournament, Entrant(members=[Entrant(name=n) for n in names]))
    doubles.start()
    weekend.settle()
    assert events[0]["P1"].player == events[1]["P1"].player
    assert weekend.seated() == [(1, ["P1", "P2"])]
    assert Event(1, start=False, owner=weekend.owner)["P1"].player != events[0]["P1"].player


def test_a_name_typed_into_the_qualifiers_again_is_a_re_entry():
    event = Event(4, {"format": "qualifier", "size": 4}, KNOCKOUT)
    pairing = event.open()[0]
    winner, loser = pairing.entries
    event.win(winner.name)
    again = event.enter(loser.name)
    assert (again.player, again.number) == (loser.player, 2)
    with refused(Conflict, "already in a qualifier"):
        event.enter(winner.name)
    namesake = joining.enter(event.owner, event.tournament, Entrant(name=winner.name, is_new=True))
    assert namesake.player != winner.player
