"""Rulings that decide places and ratings, made through the API as a director's program would."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.brackets.events import Event, names
from tests.players.factories import api_as, make_user
from tests.public.pages import read
from tests.public.transcripts import match_file
from tournaments.brackets.models import ProxyEntry
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.scheduling import venue
from tournaments.matches.models import Preset

pytestmark = pytest.mark.django_db

GROUPS = {"format": "round_robin", "groups": 2, "advance": 1}


def call(event, path, body=None, method="post", status=200, user=None, **options):
    """A path without a leading slash is below the event's."""
    base = "/api/v1" if path.startswith("/") else f"/api/v1/tournaments/{event.tournament.slug}/"
    answer = getattr(api_as(user or event.owner), method)(base + path, body, **options)
    assert answer.status_code == status, answer.content
    event.advance()
    return answer.json() if answer.content else None


def rows(event, path):
    found = call(event, path, method="get")
    return found["results"] if isinstance(found, dict) else found


def correct(event, pairing, winner, **options):
    body = {"winner": event[winner].pk, **options}
    preview = call(event, f"/pairings/{pairing.pk}/correction/preview/", body)
    call(event, f"/pairings/{pairing.pk}/correction/", body | {"reason": "Slip", "token": preview["token"]})
    return preview


@pytest.mark.parametrize("is_over", [False, True])
def test_case_23_a_disqualified_champion_is_unplaced_and_the_others_move_up(is_over):
    event = Event(4, {"format": "round_robin"})
    event.win("P1", "P1", "P1")
    if is_over:
        event.play_out()
    call(event, f"/entries/{event['P1'].pk}/disqualify/")
    event.play_out()
    assert [(row["place"], row["name"]) for row in rows(event, "places/")] == [
        (1, "P2"),
        (2, "P3"),
        (3, "P4"),
    ]
    assert event.ratings()["P1"][1] == 9
    assert "Champion P2" in read(event) and "– P1 Disqualified" in read(event, "standings/")


def test_case_24_a_leader_who_withdraws_is_shown_so_and_the_next_qualifies():
    event = Event(6, GROUPS, {"format": "single_elimination"})
    event.win("P1", "P1")
    call(event, f"/entries/{event['P1'].pk}/withdraw/")
    event.play_round()
    assert set(names(event.open()[0])) == {"P2", "P4"}
    assert "P1 Withdrawn" in read(event, "standings/")
    assert "P1 Did not qualify" not in read(event, "standings/")


@pytest.mark.parametrize(("strike", "wins"), [(True, 0), (False, 1)])
def test_case_25_an_early_leavers_results_count_as_the_event_says(strike, wins):
    event = Event(6, {"format": "round_robin", "strike_leavers": strike})
    event.win("P1")
    call(event, f"/entries/{event['P6'].pk}/withdraw/")
    assert {row[2] for row in event.table() if row[1] != "P6"} == {wins}
    assert set(event.ratings()) == {"P1", "P6"}


@pytest.mark.parametrize("rounds", [4, 6])
def test_case_26_a_running_swiss_takes_fewer_or_more_rounds(rounds):
    event = Event(6, {"format": "swiss", "rounds": 5})
    event.play_round()
    event.play_round()
    stage = {"format": "swiss", "seeding": "manual"}
    call(event, "", {"stages": [stage | {"rounds": 2}]}, "patch", 409)
    call(event, "", {"stages": [stage | {"rounds": rounds}]}, "patch")
    assert event.tournament.notes.filter(what="pairing.repeats_ahead").exists() == (rounds == 6)
    event.play_out()
    assert (event.status, max(each.round for each in event.pairings())) == ("finished", rounds)


def test_case_29_a_latecomer_meets_the_idle_holder_of_a_bye_and_a_called_match_needs_naming():
    event = Event(6)
    called = event.win("P4") and event.pairing_of("P1")
    call(event, "entries/", {"name": "Early"}, status=201)
    assert set(names(event.pairing_of("Early"))) == {"P2", "Early"}
    refusal = call(event, "entries/", {"name": "Later"}, status=409)
    assert "P1 v P4" in refusal["detail"] and event["Later"] is None
    call(event, "entries/", {"name": "Later", "undo": [called.pk]}, status=201)
    assert set(names(event.pairing_of("Later"))) == {"P1", "Later"}


def test_case_30_a_correction_says_what_becomes_of_a_re_entry():
    event = Event(6)
    wrong = event.win("P4")
    first = event["P5"].pk
    call(event, f"/entries/{first}/re-enter/", status=201)
    path = f"/pairings/{wrong.pk}/correction/"
    assert call(event, path, {"winner": first, "reason": "Slip"}, status=409)["code"] == "needs_confirmation"
    preview = call(event, f"{path}preview/", {"winner": first})
    assert "P5 (2), is withdrawn" in preview["warnings"][0]
    assert any("P5 (2)" in each["text"] and "bye" in each["text"] for each in preview["changes"]), preview


def test_case_33_a_disowned_entry_leaves_both_ratings_and_the_bracket_stands():
    event = Event(2, accounts=True)
    event.win("P1")
    victim, sheet = event.user("P2"), event.sheet()
    assert [
        row["entry"] for row in call(event, "/me/proxy-entries/", method="get", user=victim)["results"]
    ] == [event["P2"].pk]
    call(event, f"/entries/{event['P2'].pk}/disown/", status=403, user=make_user())
    call(event, f"/entries/{event['P2'].pk}/disown/", user=victim)
    assert (event.ratings(), event.sheet()) == ({}, sheet)
    assert ProxyEntry.objects.get(status="disowned").by == event.owner


def test_one_who_withdrew_and_is_brought_back_can_disown_that_too():
    event = Event(3, {"format": "round_robin"}, accounts=True)
    user, path = event.user("P3"), f"/entries/{event['P3'].pk}/"
    call(event, f"{path}accept/", user=user)
    call(event, f"{path}withdraw/", user=user)
    call(event, f"{path}rejoin/")
    event.play_out()
    call(event, f"{path}disown/", user=user)
    assert set(event.ratings()) == {"P1", "P2"}


@pytest.mark.parametrize("deleted", [False, True])
def test_case_37_a_running_event_keeps_its_rules_when_a_preset_changes(deleted):
    house = Preset.objects.create(slug="house", name="House", length=5, cube=False, crawford=False)
    final = {"from_final": 0, "preset": "house"}
    stage = {"format": "single_elimination", "seeding": "manual", "by_round": [final]}
    event = Event(4, stage)
    house.delete() if deleted else Preset.objects.filter(pk=house.pk).update(games="nackgammon")
    call(event, "", {"name": "Renamed", "stages": [stage | {"by_round": [final | {"length": 3}]}]}, "patch")
    rules = terms_of(event.pairing("M2-1")).rules
    assert (rules.games, rules.length, rules.cube) == (("backgammon",), 3, False)
    offer = call(event, "new-rules/", method="get")
    assert [each["after"] for each in offer["differences"]] == ([] if deleted else ["Nackgammon"])
    if not deleted:
        call(event, "new-rules/", {"token": offer["token"]})
        assert terms_of(event.pairing("M2-1")).rules.games == ("nackgammon",)


def test_case_38_the_right_qualifier_takes_the_seat_and_other_matches_stand():
    event = Event(8, GROUPS | {"groups": 4}, {"format": "single_elimination"})
    wrong = event.pairing_of("P1")
    event.play_round()
    other = event.win("P2")
    venue.begin(event.owner, event.pairing_of("P1"))
    correct(event, wrong, "P8", keep_draw=True)
    assert event.pairings().get(pk=other.pk).winner == event["P2"]
    assert [set(names(each)) for each in event.open()] == [{"P8", "P4"}]


def test_case_40_a_file_does_not_outlive_a_correction_and_can_be_attached_again():
    event, (data, score) = Event(2), match_file(("Ann", "Bob"))
    pairing, won = event.open()[0], score.index(max(score))

    def attach(left):
        body = {"file": SimpleUploadedFile("final.mat", data), "left": pairing.entry_ids[left]}
        call(event, f"/pairings/{pairing.pk}/file/", body, status=201, format="multipart")
        return event.pairing("M1-1").match_id

    wrong = attach(0)
    assert "match file" in correct(event, pairing, names(pairing)[1 - won])["warnings"][0]
    call(event, f"/matches/{wrong}/replay/", method="get", status=404)
    match = call(event, f"/matches/{attach(1)}/", method="get")
    assert match["names"][match["winner"]] == names(pairing)[1 - won]
