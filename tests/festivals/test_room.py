"""Events that share a room, its tables and its people."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from players.services import merging
from tests.brackets.events import refused
from tests.festivals.weekend import Weekend
from tests.players.factories import api_as
from tests.public.pages import read, visitor, words
from tournaments.brackets.services.entries import joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import setup
from tournaments.brackets.services.results import recording
from tournaments.brackets.services.scheduling import venue
from tournaments.core.refusals import Conflict, Invalid
from tournaments.festivals.services import breaks, reservations

pytestmark = pytest.mark.django_db


def shown(weekend, event):
    return (
        api_as(weekend.owner).get(f"/api/v1/tournaments/{event.tournament.slug}/pairings/").json()["results"]
    )


def test_a_match_waits_for_someone_at_another_table_says_so_and_takes_no_table():
    weekend = Weekend(tables=4)
    main = weekend.event("Main", ["Ann", "Bo"], priority=2)
    jackpot = weekend.event("Jackpot", ["Ann", "Cy", "Di", "Ed"], priority=1)
    assert weekend.seated() == [(1, ["Ann", "Bo"]), (2, ["Cy", "Di"])]
    why = "Waits for Ann, who is at table 1 in Main."
    assert [(each["table"], each["waiting"]) for each in shown(weekend, jackpot)[:2]] == [
        (None, why),
        (2, ""),
    ]
    assert why in read(jackpot, user=weekend["Ed"].user)
    page = weekend.festival.get_absolute_url()
    assert "Table 1 Ann v Bo Main · Final Ann v Ed Jackpot · Semi-final " + why in words(
        visitor().get(f"{page}?q=ANN")
    )
    desk = words(visitor(weekend.owner).get(f"/admin/festivals/festival/{weekend.festival.pk}/"))
    assert "Ann is at table 1 in Main. Waiting: Jackpot, Semi-final" in desk
    with refused(Conflict, "Ann is playing in Main"):
        venue.set_table(weekend.owner, jackpot.pairing_of("Ann"), 4)
    with refused(Conflict, "Ann is playing in Main"):
        venue.begin(weekend.owner, jackpot.pairing_of("Ann"))

    main.win("Bo")
    assert weekend.seated() == [(1, ["Ann", "Ed"]), (2, ["Cy", "Di"])]
    assert shown(weekend, jackpot)[0]["waiting"] == ""
    assert why not in words(visitor().get(f"{page}?q=ANN"))


def test_the_higher_priority_keeps_a_free_player_whichever_event_catches_up_first():
    weekend = Weekend()
    main = weekend.event("Main", ["Ann", "Bo", "Cy", "Di"], priority=2)
    blitz = weekend.event("Blitz", ["Ann", "Ed", "Flo", "Gus"], priority=1)
    main.win("Bo")
    for event, name in ((main, "Ann"), (blitz, "Ed")):
        recording.enter(weekend.owner, event.pairing_of(name), event[name].pk)
    blitz.advance()
    main.advance()
    assert weekend.seated() == [(1, ["Ann", "Bo"])]


def test_a_match_that_waits_keeps_its_other_player_from_a_lesser_event():
    weekend = Weekend()
    weekend.event("Blitz", ["Ann", "Ed"], priority=0)
    weekend.event("Main", ["Ann", "Bo"], priority=2)
    jackpot = weekend.event("Jackpot", ["Bo", "Cy"], priority=1)
    assert shown(weekend, jackpot)[0]["waiting"] == "Waits for Bo, whose match in Main comes first."


def test_tables_are_allotted_shared_or_reserved():
    weekend = Weekend(tables=6)
    reservations.reserve(weekend.owner, weekend.festival, 1)
    reservations.reserve(weekend.owner, weekend.festival, 6, weekend["H"])
    main = weekend.event("Main", "ABCDEFGH", first_table=2, tables=2, start=False)
    side = weekend.event("Side", "PQRSTUVW")
    main.start()
    assert [(table, names[0]) for table, names in weekend.seated()] == [
        (2, "D"),
        (3, "B"),
        (4, "P"),
        (5, "S"),
        (6, "A"),
    ]
    venue.set_table(weekend.owner, side.pairing_of("P"), 1)
    venue.set_table(weekend.owner, main.pairing_of("D"), 5)
    assert [(table, names[0]) for table, names in weekend.seated()][:2] == [(1, "P"), (2, "S")]
    weekend.assert_nobody_is_booked_twice()
    with refused(Invalid, "Table 3 is allotted to Main"):
        setup.update(weekend.owner, side.tournament, {"first_table": 3, "tables": 2})


def test_a_break_holds_new_matches_until_it_ends(worker):
    weekend = Weekend()
    main = weekend.event("Main", "ABCD")
    breaks.hold(weekend.owner, weekend.festival, ends_at=timezone.now() + timedelta(hours=1))
    main.win("A", "B")
    assert (weekend.seated(), shown(weekend, main)[2]["waiting"]) == ([], "Waits for the end of the break.")
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        worker.lose_all()
        worker.sweep()
        assert weekend.seated() == [(1, ["A", "B"])]
        breaks.hold(weekend.owner, weekend.festival, "night")
        weekend.event("Side", "CD")
        assert len(weekend.seated()) == 1
        breaks.resume(weekend.owner, weekend.festival)
        assert len(weekend.seated()) == 2
    assert main.tournament.audit.first().text == "Ended the break."


def test_an_event_that_joins_and_a_merge_leave_nobody_at_two_tables():
    weekend = Weekend()
    weekend.event("Main", ["Ann", "Bo"], priority=1)
    side = weekend.event("Side", ["Cy"], festival=None, start=False)
    typed = joining.enter(weekend.owner, side.tournament, Entrant(name="Anne")).player
    side.start()
    setup.update(weekend.owner, side.tournament, {"festival": weekend.festival})
    weekend.settle()
    assert weekend.seated() == [(1, ["Ann", "Bo"]), (2, ["Cy", "Anne"])]
    merging.merge(weekend.owner, typed, weekend["Ann"])
    weekend.settle()
    assert weekend.seated() == [(1, ["Ann", "Bo"])]


def test_a_pair_and_a_board_wait_for_their_people():
    weekend = Weekend()
    main = weekend.event("Main", "AZ", priority=1)
    weekend.event("Doubles", [("A", "B"), ("C", "D")], sides="pair")
    weekend.event("Teams", [("E", "F"), ("Z", "G")], sides="team", boards=2)
    assert weekend.seated() == [(1, ["A", "Z"]), (2, ["F", "G"])]
    leaving.withdraw(weekend.owner, main["Z"])
    weekend.settle()
    assert weekend.seated() == [(1, ["A", "B", "C", "D"]), (2, ["F", "G"]), (3, ["E", "Z"])]
