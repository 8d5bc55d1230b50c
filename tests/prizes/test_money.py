import pytest
from django.test import Client

from tests.brackets.events import Event, refused
from tests.players.factories import api_as
from tournaments.brackets.services.entries import amending, joining, leaving
from tournaments.brackets.services.lifecycle import setup
from tournaments.core.refusals import Conflict, Invalid
from tournaments.prizes import selectors, services

pytestmark = pytest.mark.django_db

SHARES = {"main": (8, 4), "consolation": (4, 2), "last_chance": (2, 1)}
OPEN = {
    "currency": "USD",
    "fee": "300",
    "returned": 90,
    "round_to": "1",
    "prizes": [
        {"flight": flight, "place": place, "shares": each}
        for flight, shares in SHARES.items()
        for place, each in enumerate(shares, start=1)
    ],
    "side_pools": [{"slug": "side", "fee": "150", "shares": [2, 1]}],
}
TWO_PRIZES = {"fee": "10", "prizes": [{"place": 1, "shares": 3}, {"place": 2, "shares": 1}]}


def rows(event, route):
    return api_as(event.owner).get(f"/api/v1/tournaments/{event.tournament.slug}/{route}/").json()["results"]


def pool(event):
    event.tournament.refresh_from_db()
    return selectors.sheet(event.tournament).pools[0].total


def test_an_open_of_28_with_three_flights_and_a_side_pool():
    event = Event(28, {"format": "consolation", "last_chance": True}, start=False, purse=OPEN)
    client = api_as(event.owner)
    for entry in event.tournament.entries.all():
        amending.choose_last_chance(event.owner, entry, True)
        client.post(f"/api/v1/entries/{entry.pk}/payment/", {"paid": True})
    event.start()
    event.play_out()
    won = rows(event, "prizes")
    assert [float(row["amount"]) for row in won] == [2880, 1440, 1440, 720, 720, 360]

    champion, runner_up, consoled = (row["name"] for row in won[:3])
    others = [f"P{n}" for n in range(3, 29) if f"P{n}" != consoled][:8]
    for name in (runner_up, consoled, *others):
        services.set_payment(event.owner, event[name], True, ["side"])
    side = [(row["name"], row["amount"]) for row in rows(event, "prizes") if row["pool"] == "side"]
    assert (champion, side) == ("P1", [(runner_up, "1000.00"), (consoled, "500.00")])


def test_eight_qualifiers_of_eight_leave_the_rest_for_the_play_off():
    purse = {"fee": "40", "returned": 85, "qualifier_prize": "120"}
    event = Event(64, {"format": "qualifier", "size": 8}, {"format": "single_elimination"}, purse=purse)
    services.mark_all_paid(event.owner, event.tournament)
    event.play_out()
    api_as(event.owner).post(f"/api/v1/tournaments/{event.tournament.slug}/close-entries/")
    event.advance()
    event.play_out()
    assert [row["amount"] for row in rows(event, "prizes")] == ["1216.00"] + ["120.00"] * 8


def test_the_pool_follows_payments_re_entries_and_refunds():
    event = Event(3, purse=TWO_PRIZES | {"re_entry_fee": "6", "added": "100"})
    assert pool(event) == 100
    assert services.mark_all_paid(event.owner, event.tournament) == 3
    services.set_payment(event.owner, event["P1"], True)
    assert pool(event) == 130
    event.win("P2")
    again = joining.re_enter(event.owner, event["P3"], [event.pairing_of("P1").pk])
    services.set_payment(event.owner, again, True)
    leaving.withdraw(event.owner, event["P1"])
    assert pool(event) == 136
    for _ in range(2):
        services.set_payment(event.owner, event["P1"], False)
    assert pool(event) == 126
    assert [row["refunded"] for row in rows(event, "payments")] == ["10.00", "0.00", "0.00", "0.00"]
    assert event.tournament.audit.first().text == "Gave P1 a refund of 10.00."


def test_a_correction_after_a_payout_shows_who_was_over_and_underpaid():
    event = Event(2, purse=TWO_PRIZES)
    services.mark_all_paid(event.owner, event.tournament)
    with refused(Conflict, "has won no prize"):
        services.set_handed_over(event.owner, event["P1"])
    final = event.win("P1")
    for name in ("P1", "P1", "P2"):
        services.set_handed_over(event.owner, event[name])
    event.correct(final, "P2")
    assert [(row["name"], row["owed"]) for row in rows(event, "payouts")] == [
        ("P2", "10.00"),
        ("P1", "-10.00"),
    ]
    desk = Client()
    desk.force_login(event.owner)
    sheet = desk.get(f"/admin/brackets/tournament/{event.tournament.pk}/money/payouts/").content.decode()
    assert "Overpaid by 10" in sheet
    assert "Underpaid by 10" in sheet


def test_settings_cannot_lose_money_that_was_taken():
    event = Event(2, purse=OPEN)
    with refused(Invalid, "no side pool “other”"):
        services.set_payment(event.owner, event["P1"], True, ["other"])
    services.set_payment(event.owner, event["P1"], True, ["side"])
    with refused(Invalid, "P1 has paid into the side pool"):
        setup.update(event.owner, event.tournament, {"purse": TWO_PRIZES})
    with refused(Invalid, "Refund it first"):
        setup.update(event.owner, event.tournament, {"purse": None})


def test_the_director_chooses_whether_prizes_are_public(api):
    event = Event(2, purse=TWO_PRIZES, slug="cash")
    assert api.get("/api/v1/tournaments/cash/").json()["purse"] is None
    assert b"The entry fee is 10." in api.get("/tournaments/cash/").content
    assert api.get("/tournaments/cash/prizes/").status_code == 403
    setup.update(event.owner, event.tournament, {"purse": TWO_PRIZES | {"public": True}})
    assert api.get("/tournaments/cash/prizes/").content.count(b"Still to be won") == 2


def test_the_desks_form_gives_back_the_purse_that_it_was_shown():
    event = Event(2, purse=OPEN)
    stored, desk = event.tournament.purse, Client()
    desk.force_login(event.owner)
    address = f"/admin/brackets/tournament/{event.tournament.pk}/money/purse/"
    shown = {field.name: field.value() for field in desk.get(address).context["form"] if field.value()}
    assert desk.post(address, shown).status_code == 302
    event.tournament.refresh_from_db()
    assert event.tournament.purse == stored
    assert b"needs both a name and a stake" in desk.post(address, shown | {"side-1-slug": "more"}).content
