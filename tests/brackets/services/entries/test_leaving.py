import pytest

from tests.brackets.events import KNOCKOUT, Event, names, refused
from tests.matches.factories import reload
from tournaments.brackets.selectors.stages import public_stages
from tournaments.brackets.services.entries import amending, leaving
from tournaments.brackets.services.lifecycle import running
from tournaments.core.refusals import Conflict, Forbidden
from tournaments.formats.standings import standings
from tournaments.matches.services import playing

pytestmark = pytest.mark.django_db

SWISS = {"format": "swiss", "rounds": 3}


def withdraw(event, *leavers):
    for name in leavers:
        leaving.withdraw(event.owner, event[name])
    event.advance()


def test_leaving_the_main_draw_gives_up_the_consolation_and_the_last_chance_too():
    event = Event(8, {"format": "consolation", "last_chance": True})
    for entry in event.tournament.entries.all():
        amending.choose_last_chance(event.owner, entry)
    withdraw(event, "P8")
    event.play_out()
    played = [each for each in event.pairings() if each.status == "finished"]
    assert event.status == "finished"
    assert not any("P8" in names(each) for each in played)
    assert event.pairing("M1-1").status == "bye"


def test_leaving_after_a_loss_turns_the_consolation_seat_into_a_bye():
    event = Event(8, {"format": "consolation"})
    event.play_round()
    consolation = event.pairing_of("P8")
    withdraw(event, "P8")
    after = event.pairing(consolation.key)
    assert (after.status, after.winner.name, after.table) == ("bye", "P5", None)
    assert event.pairing("M1-1").status == "finished"


def test_when_everyone_leaves_a_swiss_nothing_is_paired_and_it_ends():
    event = Event(6, SWISS)
    withdraw(event, *(f"P{n}" for n in range(1, 7)))
    assert (event.status, {each.round for each in event.pairings()}) == ("finished", {1})
    assert len(event.table()) == 6


def test_a_round_missed_while_away_scores_nothing():
    event = Event(6, SWISS, accounts=True)
    event.play_round()
    withdraw(event, "P1")
    event.play_round()
    leaving.rejoin(event.user("P1"), event["P1"])
    event.advance()
    assert not any("P1" in names(each) for each in event.pairings().filter(round=3))
    event.play_out()
    assert [wins for _, name, wins, _ in event.table() if name == "P1"] == [1]


def test_rejoining_a_swiss_does_not_reopen_the_walkover_but_pairs_the_next_round():
    event = Event(6, SWISS)
    missed = event.pairing_of("P1")
    withdraw(event, "P1")
    leaving.rejoin(event.owner, event["P1"])
    event.advance()
    assert (event.pairing(missed.key).walkover, event.pairing(missed.key).winner.name) == (True, "P4")
    event.play_round()
    assert event.pairing_of("P1").round == 2


def test_a_qualifier_leaving_the_knockout_does_not_change_the_group_table():
    event = Event(8, {"format": "round_robin", "groups": 2, "advance": 2}, KNOCKOUT)
    withdraw(event, "P8")
    event.play_round()
    before = standings(public_stages(event.tournament)[0][1])
    withdraw(event, "P1")
    event.play_out()
    assert standings(public_stages(event.tournament)[0][1]) == before
    assert event.table()[0][1] == "P2"


def test_leaving_in_the_middle_of_a_hosted_match_forfeits_it_and_is_rated():
    event = Event(4, play="hosted")
    match = event.pairing("M1-1").match
    for name in ("P1", "P4"):
        playing.ready(match.pk, event[name].player)
    leaving.withdraw(event.user("P1"), event["P1"])
    pairing = event.pairing("M1-1")
    assert (pairing.winner.name, pairing.walkover, reload(match).winner) == ("P4", False, 1)
    assert (reload(match).ending, pairing.score0, len(event.ratings())) == ("forfeit", 0, 2)


def test_leaving_before_a_hosted_match_has_begun_is_unrated():
    event = Event(4, play="hosted")
    playing.ready(event.pairing("M1-1").match_id, event["P4"].player)
    leaving.withdraw(event.user("P1"), event["P1"])
    pairing = event.pairing("M1-1")
    assert (pairing.winner.name, pairing.score, event.ratings()) == ("P4", None, {})


def test_a_knockout_seat_comes_back_only_until_play_is_built_on_the_bye():
    event = Event(4, accounts=True)
    withdraw(event, "P1")
    with refused(Forbidden, "Ask the director"):
        leaving.rejoin(event.user("P1"), event["P1"])
    leaving.rejoin(event.owner, event["P1"])
    assert names(event.pairing_of("P1")) == ("P1", "P4")
    event = Event(8)
    withdraw(event, "P1")
    event.win("P4", "P8")
    with refused(Conflict, "too late"):
        leaving.rejoin(event.owner, event["P1"])


def test_only_the_organiser_undoes_a_disqualification():
    event = Event(4, SWISS, accounts=True)
    with refused(Forbidden, "organiser"):
        leaving.disqualify(event.user("P2"), event["P1"])
    leaving.disqualify(event.owner, event["P1"], "Used a phone.")
    with refused(Forbidden, "Ask the director"):
        leaving.rejoin(event.user("P1"), event["P1"])
    assert leaving.rejoin(event.owner, event["P1"]).status == "entered"
    assert event.tournament.audit.get(action="disqualify").reason == "Used a phone."


def test_closing_early_keeps_the_results_and_voids_the_rest():
    event = Event(4, SWISS, play="hosted")
    event.win("P1")
    match = event.pairing_of("P2").match
    running.close(event.owner, event.tournament, "The pub is shutting.")
    event.advance()
    assert (event.status, event.open(), reload(match).ending) == ("finished", [], "void")
    assert event.table()[0] == (1, "P1", 1, 0)
    with refused(Conflict, "over"):
        leaving.withdraw(event.owner, event["P1"])
