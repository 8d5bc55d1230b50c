"""Everyone can see where they stand, what a choice would do, and who is who."""

import pytest

from tests.brackets.events import Event
from tests.players.factories import PASSWORD, api_as, make_user
from tests.public.pages import fetch, read, visitor, words
from tests.public.test_playing import post, upload
from tests.public.transcripts import match_file
from tournaments.brackets.models import Report
from tournaments.brackets.services.entries import amending, joining, leaving
from tournaments.brackets.services.entries.joining import Entrant

pytestmark = pytest.mark.django_db


def report(event, name, **score):
    return post(event.user(name), f"/pairings/{event.open()[0].pk}/report/", winner=event[name].pk, **score)


@pytest.mark.parametrize(("by", "is_told"), [("P2", True), ("P1", False)])
def test_a_reporter_is_told_of_a_dispute(by, is_told):
    event = Event(2, accounts=True)
    report(event, "P1")
    post(event.user(by), f"/reports/{Report.objects.get().pk}/reject/")
    assert ("Your report that P1 won was disputed" in read(event, user=event.user("P1"))) == is_told


def test_a_short_score_is_asked_about_and_then_taken():
    event = Event(2, accounts=True, length=7)
    assert "Did it end at 5–3" in words(report(event, "P1", won=5, lost=3))
    assert "Did it end at 6–3" in words(report(event, "P1", won=6, lost=3, short="(5, 3)"))
    assert "P1 won 5–3" in words(report(event, "P1", won=5, lost=3, short="(5, 3)"))


def test_what_is_so_already_leads_to_the_event_from_a_stale_page():
    event = Event(3, accounts=True, start=False, registration_open=True)
    assert "already entered" in words(post(event.user("P1"), f"{event.tournament.get_absolute_url()}enter/"))
    for said in ("You have withdrawn", "already left"):
        assert said in words(post(event.user("P3"), f"/entries/{event['P3'].pk}/withdraw/"))
    event.start()
    report(event, "P1")
    for _tab in range(2):
        assert "The result is in" in words(
            post(event.user("P2"), f"/reports/{Report.objects.get().pk}/confirm/")
        )


def test_the_waiting_list_is_told_to_check_in_and_then_that_it_was_passed_over():
    event = Event(4, accounts=True, start=False, check_in=True, capacity=3)
    assert "Check in, or you will be passed over" in read(event, user=event.user("P4"))
    for name in ("P1", "P2", "P3"):
        amending.check_in(event.owner, event[name])
    leaving.withdraw(event.user("P3"), event["P3"])
    joining.enter(event.owner, event.tournament, Entrant(player=event["P3"].player))
    assert not event["P3"].checked_in
    event.start()
    page = read(event, user=event.user("P3"))
    assert "started without a place for you. You had not checked in" in page


def test_one_who_checked_in_and_then_left_is_not_called_absent():
    event = Event(3, accounts=True, start=False, check_in=True)
    amending.check_in_all(event.owner, event.tournament)
    leaving.withdraw(event.user("P3"), event["P3"])
    event.start()
    assert "You have withdrawn" in read(event, user=event.user("P3"))


def test_a_pairing_without_a_table_is_not_playing():
    event = Event(4, accounts=True, tables=1)
    playing, waiting = read(event, "wall/").split("Waiting for a table")
    assert "P2" not in playing.split("Now playing")[1] and "P2" in waiting
    assert "You are waiting for a table" in read(event, user=event.user("P2"))


def test_a_knocked_out_player_is_told_and_cannot_withdraw_by_mistake():
    event = Event(4, accounts=True)
    assert "P1 gets a bye" in words(visitor(event.user("P4")).get(f"/entries/{event['P4'].pk}/withdraw/"))
    event.win("P1")
    page = read(event, user=event.user("P4"))
    assert "You are knocked out" in page and "Withdraw" not in page
    assert "no need to withdraw" in words(post(event.user("P4"), f"/entries/{event['P4'].pk}/withdraw/"))
    assert event["P4"].status == "entered"


def test_a_tie_break_is_put_into_words():
    event = Event(4, {"format": "round_robin"})
    event.play_out(lambda p: (max if {p.entry0.name, p.entry1.name} == {"P1", "P4"} else min)(p.entry_ids))
    assert "P1 is above P2 on the matches between those who are level" in read(event, "standings/")


def test_each_flight_has_its_places_on_the_page():
    event = Event(8, {"format": "consolation"})
    event.play_out()
    assert "Consolation 1 P5 2 P6 3= " in read(event, "standings/")


def test_namesakes_are_told_apart_on_every_page():
    event = Event(0, start=False)
    users = [make_user(username, name="Ann Lee") for username in ("lee1", "lee2")]
    joining.enter_many(event.owner, event.tournament, [Entrant(player=user.player) for user in users])
    event.start()
    pages = [read(event, path) for path in ("", "standings/", "entrants/", "wall/", "print/pairings/")]
    pages.append(words(visitor(users[0]).get(f"/pairings/{event.open()[0].pk}/report/")).split("Who won")[1])
    assert all("Ann Lee (@lee1)" in page and "Ann Lee (@lee2)" in page for page in pages)
    assert "Entered Ann Lee (@lee1), Ann Lee (@lee2)." in [
        record.text for record in event.tournament.audit.all()
    ]
    api_as(users[1]).patch("/api/v1/me/", {"name": "Anne Lee"})
    assert "(@lee" not in read(event)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("emile", "Émile Roux"), ("émile", "Émile Roux"), ("muller", "Jo Müller"), ("ивана", "Ивана Ким")],
)
def test_searches_ignore_case_and_accents(typed, name):
    event = Event(1, start=False, name=f"{name} Cup")
    event.enter(name)
    event.start()
    event.win("P1")
    desk = f"/admin/brackets/tournament/{event.tournament.pk}/"
    for path in ("/ratings/", "/", f"{desk}players/", f"{desk}matches/", "/admin/players/player/"):
        for query, is_found in ((typed, True), ("nobody", False)):
            page = words(visitor(event.owner).get(path, {"q": query})).replace(
                f"{name} Cup", "" if path != "/" else name
            )
            assert (name in page) == is_found, path


def test_an_address_signs_in_as_the_account_whose_password_it_is():
    make_user("parent", password=f"{PASSWORD}!", email="lee@example.org")
    make_user("child", password=PASSWORD, email="lee@example.org")
    client = visitor()
    assert (
        client.post("/account/sign-in/", {"username": "Lee@example.org", "password": "no"}).status_code == 200
    )
    client.post("/account/sign-in/", {"username": "Lee@example.org", "password": PASSWORD})
    assert client.get("/api/v1/me/").json()["username"] == "child"


def test_a_player_is_asked_about_an_entry_that_someone_else_made():
    event = Event(2, accounts=True)
    event.win("P1")
    user, asked = event.user("P2"), f"@{event.owner.username} entered you in Club night"
    assert asked in words(visitor(user).get("/me/matches/")) and asked in read(event, user=user)
    assert asked not in words(post(user, f"/entries/{event['P2'].pk}/disown/"))
    assert event.ratings() == {}


def test_a_file_shows_who_wins_by_it_and_is_public_only_while_it_is_undisputed():
    event, (data, score) = Event(2, accounts=True), match_file(("Ann", "Bob"))
    path = f"/pairings/{event.open()[0].pk}/file/"
    preview = upload(event.user("P1"), event.open()[0], data)
    winner, loser = ("P1", "P2")[:: 1 if score[0] > score[1] else -1]
    assert f"P1 The result is then: {winner} beat {loser}" in words(preview)
    post(event.user("P1"), path, content=preview.context["form"].initial["content"], left=event["P1"].pk)
    replay = f"/matches/{Report.objects.get().match_id}/"
    assert replay in fetch(event, user=event.user("P2")).text
    assert replay not in visitor().get(event["P2"].player.get_absolute_url()).text
    post(event.user("P2"), f"/reports/{Report.objects.get().pk}/reject/")
    assert visitor().get(replay).status_code == 404


def test_a_player_adds_the_file_to_a_result_that_is_in_and_finds_it_on_their_page():
    event, (data, score) = Event(2, accounts=True), match_file(("Ann", "Bob"))
    pairing, user = event.win("P1" if score[0] > score[1] else "P2"), event.user("P1")
    assert "Attach the file of your match against P2" in read(event, user=user)
    content = upload(user, pairing, data).context["form"].initial["content"]
    assert "file is attached" in words(
        post(user, f"/pairings/{pairing.pk}/file/", content=content, left=event["P1"].pk)
    )
    assert f"/matches/{event.pairing('M1-1').match_id}/" in visitor().get(user.player.get_absolute_url()).text
    assert visitor(user).get(f"/pairings/{pairing.pk}/file/").status_code == 409


def test_find_your_table_lists_whoever_sits_out_and_nobody_who_is_out():
    event = Event(5, {"format": "round_robin", "by_rounds": True})
    assert read(event, "print/pairings/").split("Find your table")[1].count("No match now") == 1
    event = Event(5)
    event.win("P4")
    assert "P5" not in read(event, "print/pairings/").split("Find your table")[1]
