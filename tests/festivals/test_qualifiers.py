"""Qualifiers, re-entries and bought seats, through to the play-off."""

import pytest

from tests.brackets.events import KNOCKOUT, Event, names, refused
from tests.players.factories import api_as, make_player
from tests.public.pages import read
from tournaments.brackets.selectors.qualifiers import winners
from tournaments.brackets.services.entries import joining, leaving, qualifying
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.core.refusals import Conflict, Forbidden, Invalid

pytestmark = pytest.mark.django_db
OF_FOUR = {"format": "qualifier", "size": 4}


def again(event, *players, **options):
    for name in players:
        joining.enter(event.owner, event.tournament, Entrant(player=event[name].player, **options))
    event.advance()


def close(event):
    qualifying.close_entries(event.owner, event.tournament)
    event.advance()


def test_they_start_as_they_fill_and_the_play_off_follows_the_last():
    event = Event(0, OF_FOUR, KNOCKOUT)
    api, path = api_as(event.owner), f"/api/v1/tournaments/{event.tournament.slug}/"
    for number in range(1, 10):
        assert api.post(f"{path}entries/", {"name": f"P{number}"}).status_code == 201
        event.advance()
        assert len(event.open()) == number // 4 * 2
    assert event.open()[2].title == "Qualifier 2, semi-final"
    assert "Qualifier 3: 1 of 4 P9." in read(event)
    event.win("P1", "P2", "P2")
    assert api.post(f"{path}close-entries/").status_code == 200
    assert api.post(f"{path}entries/", {"name": "Late"}).status_code == 409
    event.advance()
    assert (event["P9"].status, event.pairings().filter(stage__number=2).count()) == ("withdrawn", 0)
    event.win("P5", "P6", "P5")
    assert sorted(names(event.pairing("M1-1", stage=2))) == ["P2", "P5"]
    event.win("P5")
    assert (event.status, event.table()[:2]) == ("finished", [(1, "P5", 3, 0), (2, "P2", 2, 1)])


def test_a_field_that_filled_just_before_the_close_still_plays():
    event = Event(3, OF_FOUR, KNOCKOUT)
    joining.enter(event.owner, event.tournament, Entrant(name="P4"))
    close(event)
    event.play_out()
    assert (event.status, event.table()[0][:2]) == ("finished", (1, "P1"))


def test_a_player_holds_two_seats_in_opposite_halves_and_no_third():
    event = Event(4, OF_FOUR, KNOCKOUT)
    with refused(Conflict, "already in a qualifier"):
        again(event, "P1")
    event.play_out()
    again(event, "P1", "P2", "P3", "P4")
    event.play_out()
    assert [entry.name for entry in winners(event.tournament)] == ["P1", "P1 (2)"]
    with refused(Conflict, "2 seats, and nobody may have more"):
        again(event, "P1")
    again(event, "P2", "P3", bought_round=1)
    close(event)
    assert [sum(name.startswith("P1") for name in names(each)) for each in event.open()] == [1, 1]
    assert [each.table for each in event.open()] == [1, None]  # one person, so one table at a time
    event.play_out()
    final = event.pairing("M2-1", stage=2)
    assert (event.status, final.walkover, final.winner.player.name) == ("finished", True, "P1")


def test_a_seat_bought_for_a_later_round_begins_there():
    event = Event(8, OF_FOUR, KNOCKOUT)
    joining.enter(event.owner, event.tournament, Entrant(name="Rich", bought_round=2))
    event.play_out()
    close(event)
    assert [sorted(names(each)) for each in event.open()] == [["P1", "P5"]]
    event.win("P5")
    assert [sorted(names(each)) for each in event.open()] == [["P5", "Rich"]]
    plain = Event(0, start=False)
    with refused(Invalid, "only in an event with qualifiers"):
        joining.enter(plain.owner, plain.tournament, Entrant(name="Rich", bought_round=1))


def test_a_corrected_qualifier_gives_the_seat_to_the_right_player():
    event = Event(8, OF_FOUR, KNOCKOUT)
    event.play_out()
    close(event)
    event.win("P1")
    preview = event.correct(event.pairing("Q1-M2-1"), "P2")
    assert preview.needs_confirmation
    assert (event.status, [sorted(names(each)) for each in event.open()]) == ("running", [["P2", "P5"]])


def test_a_winner_who_leaves_has_no_seat():
    event = Event(12, OF_FOUR, KNOCKOUT)
    event.play_out()
    leaving.withdraw(event.owner, event["P5"])
    close(event)
    assert [sorted(names(each)) for each in event.open()] == [["P1", "P9"]]


def test_players_enter_themselves_while_it_runs_and_again_up_to_the_limit():
    event = Event(3, OF_FOUR, KNOCKOUT, accounts=True, registration_open=True, re_entries=1)
    ann = make_player(name="Ann")
    assert "Enter this event" in read(event, user=ann.user)
    joining.enter(ann.user, event.tournament, Entrant(player=ann))
    event.advance()
    event.play_out()
    assert "You have 1 seat in the play-off" in read(event, user=event.user("P1"))
    joining.re_enter(ann.user, event["Ann"])
    assert "You are in the next qualifier" in read(event, user=ann.user)
    again(event, "P1", "P2", "P3")
    event.play_out(lambda pairing: max(pairing.entry_ids))
    with refused(Forbidden, "no re-entries left"):
        joining.re_enter(ann.user, event["Ann"])
    with refused(Forbidden, "sell you a seat"):
        joining.re_enter(ann.user, event["Ann"], bought_round=1)


@pytest.mark.parametrize("stages", [[OF_FOUR], [{"format": "swiss", "advance": 4}, OF_FOUR, KNOCKOUT]])
def test_qualifiers_come_first_and_need_a_play_off(stages):
    with pytest.raises(Invalid, match="need a play-off"):
        Event(0, *stages)
