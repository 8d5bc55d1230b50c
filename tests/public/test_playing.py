"""What a signed-in player does from the pages."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.brackets.events import Event
from tests.players.factories import make_guest, make_user
from tests.public.pages import fetch, read, visitor, words
from tests.public.transcripts import match_file
from tournaments.brackets.models import Report
from tournaments.brackets.services.entries import amending

pytestmark = pytest.mark.django_db


def post(user, path, **data):
    return visitor(user).post(path, data, follow=True)


def upload(user, pairing, data):
    return post(user, f"/pairings/{pairing.pk}/file/", file=SimpleUploadedFile("final.mat", data))


def test_entering_checking_in_and_withdrawing():
    event = Event(1, start=False, registration_open=True, capacity=2, check_in=True)
    ann, bob, enter = (
        make_user(name="Ann"),
        make_user(name="Bob"),
        f"/tournaments/{event.tournament.slug}/enter/",
    )
    assert "Sign in to enter" in read(event)
    assert "Check in, or you will not be drawn" in words(post(ann, enter))
    assert "number 1 on the waiting list" in words(post(bob, enter))
    assert "entered and checked in" in words(post(ann, f"/entries/{event['Ann'].pk}/check-in/"))
    assert "You give up your place" in words(visitor(ann).get(f"/entries/{event['Ann'].pk}/withdraw/"))
    assert "Join the waiting list" in words(post(ann, f"/entries/{event['Ann'].pk}/withdraw/"))
    assert "You have entered" in read(event, user=bob)


def test_refusals_keep_their_status_and_change_nothing():
    event = Event(2, accounts=True, registration_open=True)
    enter, pairing = f"/tournaments/{event.tournament.slug}/enter/", event.open()[0]
    assert visitor().post(enter).url.startswith("/account/sign-in/")
    assert visitor(make_guest()).post(enter).url.startswith("/account/sign-up/")
    assert post(make_user(), enter).status_code == 409
    assert post(event.user("P2"), f"/entries/{event['P1'].pk}/withdraw/").status_code == 403
    assert post(make_user(), f"/pairings/{pairing.pk}/report/", winner=event["P1"].pk).status_code == 403
    assert upload(make_user(), pairing, b"x").status_code == 403
    assert post(event.user("P1"), f"/entries/{10**30}/withdraw/").status_code == 404
    assert event.table() == [(1, "P1", 0, 0), (1, "P2", 0, 0)]


def test_the_last_chance_and_re_entry():
    event = Event(7, {"format": "consolation", "last_chance": True}, accounts=True, re_entries=1, tables=2)
    user, entry = event.user("P5"), event["P5"]
    assert "Opt out of the last chance" in words(
        post(user, f"/entries/{entry.pk}/last-chance/", wanted="yes")
    )
    assert "Opt into the last chance" in words(post(user, f"/entries/{entry.pk}/last-chance/", wanted="no"))
    assert "Re-enter" not in read(event, user=user)
    event.win("P4")
    assert "Re-enter" in read(event, user=user)
    post(user, f"/entries/{entry.pk}/re-enter/")
    event.advance()
    assert "Against P1" in read(event, user=user)


def notes(event):
    rows = visitor().get(f"/api/v1/tournaments/{event.tournament.slug}/standings/").json()["results"]
    return {row["name"]: (row["rank"], row["note"]) for row in rows}


def test_a_first_entry_says_that_its_player_re_entered():
    event = Event(7, {"format": "consolation", "last_chance": True}, accounts=True, re_entries=1, tables=2)
    event.win("P4")
    post(event.user("P5"), f"/entries/{event['P5'].pk}/re-enter/")
    event.advance()
    for page in ("standings/", "entrants/"):
        assert "P5 Re-entered" in read(event, page)
        assert "Withdrawn" not in read(event, page)
    assert '"Re-entered"' in fetch(event, "standings.csv").text
    assert notes(event)["P5"][1] == "Re-entered"
    assert notes(event)["P5 (2)"][1] == "In the quarter-final"


def test_a_leaver_who_had_no_opponent_yet_is_out_and_not_level_with_the_unbeaten():
    event = Event(4, accounts=True)
    event.win("P1")
    post(event.user("P1"), f"/entries/{event['P1'].pk}/withdraw/")
    event.advance()
    assert notes(event)["P1"] == (3, "Out in the final")
    assert "P1 Out in the final · Withdrawn" in read(event, "standings/")
    event.win("P2")
    assert notes(event)["P1"] == (2, "Out in the final")


def test_a_hosted_match_is_one_link_away():
    event = Event(2, play="hosted")
    assert (
        f'href="/matches/{event.open()[0].match_id}/">Go to my match'
        in fetch(event, user=event.user("P1")).text
    )


def test_a_report_counts_once_the_opponent_confirms_it():
    event = Event(2, accounts=True)
    path, first, second = f"/pairings/{event.open()[0].pk}/report/", event.user("P1"), event.user("P2")
    assert "You reported that P2 won 3–1" in words(post(second, path, winner=event["P2"].pk, won=3, lost=1))
    assert "P2 reports that P2 won 3–1" in read(event, user=first)
    assert "reports that" not in read(event)
    assert post(second, f"/reports/{Report.objects.get().pk}/confirm/").status_code == 403
    assert "The result is in" in words(post(first, f"/reports/{Report.objects.get().pk}/confirm/"))
    assert event.pairing("M1-1").score == (1, 3)


def test_a_report_can_be_disputed():
    event = Event(2, accounts=True)
    post(event.user("P1"), f"/pairings/{event.open()[0].pk}/report/", winner=event["P1"].pk, won=3)
    assert "Report the result" in words(post(event.user("P2"), f"/reports/{Report.objects.get().pk}/reject/"))
    assert event.open()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"winner": ""}, "Say who won"),
        ({"winner": "9" * 5000}, "not in this match"),
        ({"won": 1, "lost": 2}, "more points than the loser"),
        ({"won": 5, "lost": 4}, "the loser cannot have 4"),
        ({"won": 2}, "the loser’s points too"),
        ({"seats": "1,0"}, "The draw has been corrected"),
    ],
)
def test_a_report_that_cannot_be_is_refused_with_the_reason(fields, reason):
    event = Event(2, accounts=True)
    answer = post(
        event.user("P1"), f"/pairings/{event.open()[0].pk}/report/", **{"winner": event["P1"].pk} | fields
    )
    assert (answer.status_code, Report.objects.count()) == (400, 0)
    assert reason in words(answer)


def test_a_file_is_read_then_its_names_are_confirmed():
    event = Event(2, accounts=True)
    pairing, (data, score) = event.open()[0], match_file(("p2", "Somebody"))
    form = upload(event.user("P1"), pairing, data).context["form"]
    assert (form.initial["left"], Report.objects.count()) == (event["P2"].pk, 0)
    answer = post(event.user("P1"), f"/pairings/{pairing.pk}/file/", content=form.initial["content"])
    assert "Say which name" in words(answer)
    post(event.user("P1"), f"/pairings/{pairing.pk}/file/", **form.initial)
    post(event.user("P2"), f"/reports/{Report.objects.get().pk}/confirm/")
    assert event.pairing("M1-1").score == score[::-1]
    assert "Replay" in read(event)


def test_the_director_attaches_a_file_that_breaks_off_and_returns_to_the_desk():
    event = Event(2)
    pairing, path = event.open()[0], f"/pairings/{event.open()[0].pk}/file/"
    preview = upload(event.owner, pairing, match_file(("Ann", "Bob"), actions=12)[0])
    assert (preview.context["form"].initial["left"], "Who won?" in words(preview)) == (None, True)
    fields = {"content": preview.context["form"].initial["content"], "left": event["P1"].pk}
    assert "say who won" in words(post(event.owner, path, **fields))
    assert visitor(event.owner).post(path, fields | {"winner": event["P2"].pk}).url.startswith("/admin/")
    assert event.pairing("M1-1").winner == event["P2"]


@pytest.mark.parametrize(
    ("data", "status"), [(b"", 400), (b"\xff\x00junk", 400), (b"x" * 1_000_001, 413)], ids=range(3)
)
def test_what_is_no_match_file_is_refused(data, status):
    event = Event(2)
    assert upload(event.owner, event.open()[0], data).status_code == status
    for content in ("not base64 é", "anVuaw=="):
        answer = post(
            event.owner, f"/pairings/{event.open()[0].pk}/file/", content=content, left=event["P1"].pk
        )
        assert answer.status_code == 400


def test_one_who_missed_check_in_is_told_so_and_offered_nothing_that_would_be_refused():
    event = Event(3, {"format": "swiss"}, accounts=True, start=False, check_in=True)
    for name in ("P1", "P2"):
        amending.check_in(event.owner, event[name])
    event.start()
    page = read(event, user=event.user("P3"))
    assert "You did not check in" in page and "Rejoin" not in page


def test_a_player_at_a_real_board_finds_their_event_and_their_rounds_length():
    stage = {"format": "single_elimination", "length": 5, "by_round": [{"from_final": 1, "length": 9}]}
    event = Event(4, stage, accounts=True)
    user, pairing = event.user("P1"), event.pairing_of("P1")
    assert "Your events Club night" in words(visitor(user).get("/me/matches/"))
    assert "Semi-final · 9 points" in read(event, user=user)
    assert all("Semi-final, 9 points" in read(event, page) for page in ("wall/", "print/pairings/"))
    short = post(user, f"/pairings/{pairing.pk}/report/", winner=event["P1"].pk, won=5, lost=1)
    assert "This match is to 9." in words(short) and not Report.objects.exists()


def test_the_page_states_the_rules_that_can_cost_a_match():
    limits = {"lateness": True, "round_time": timedelta(minutes=90), "patience": timedelta(minutes=10)}
    page = read(Event(2, play="hosted", preset="tournament", **limits))
    for rule in (
        "12 s a move and 14 min",
        "has 1 hour, 30 minutes",
        "every 5 minutes",
        "for 10 minutes loses",
    ):
        assert rule in page
    assert "Time limits" not in read(Event(2))


def test_of_the_unbeaten_those_who_are_further_on_are_listed_first():
    event = Event(8)
    for name in ("P2", "P3", "P4", "P3"):
        event.win(name)
    assert event.table()[:4] == [(1, "P3", 2, 0), (1, "P4", 1, 0), (1, "P1", 0, 0), (1, "P8", 0, 0)]
