from itertools import pairwise

import pytest
from django.core import mail
from django.utils import translation

from players.models import User
from players.services.mail import send_letters
from tests.brackets.events import Event
from tests.players.factories import PASSWORD, api_as, make_user
from tournaments.core.collation import in_order
from tournaments.core.folding import fold
from tournaments.server.openapi import view

pytestmark = pytest.mark.django_db

CODES = ("en-gb", "de", "el", "ja", "tr")


def language_of(answer):
    assert f'<html lang="{answer["Content-Language"]}"' in answer.content.decode()
    return answer["Content-Language"]


def test_the_account_comes_before_the_switch_and_that_before_the_browser(client):
    Event(2, slug="night")
    seen = []

    def look():
        seen.append(
            language_of(client.get("/tournaments/night/", headers={"Accept-Language": "fr, de-AT;q=0.8"}))
        )

    look()
    assert client.post("/i18n/setlang/", {"language": "tr", "next": "/rules/"}).url == "/rules/"
    look()
    client.force_login(user := make_user(language="el"))
    look()
    client.post("/i18n/setlang/", {"language": "ja"})
    look()
    assert seen == ["de", "tr", "el", "ja"]
    assert User.objects.get(pk=user.pk).language == "ja"


def test_a_kept_page_never_reaches_a_reader_of_another_language(client):
    Event(4, slug="night")
    pages = {code: client.get("/tournaments/night/", headers={"Accept-Language": code}) for code in CODES}
    for code, page in pages.items():
        with translation.override(code):
            assert translation.gettext("Winner of %(match)s") % {"match": 1} in page.content.decode()
        assert "Accept-Language" in page["Vary"]
    assert len({page["ETag"] for page in pages.values()}) == len(CODES)


@pytest.mark.parametrize("page", ["wall/", "print/", "print/pairings/"])
def test_the_room_reads_the_events_language(client, page):
    Event(2, slug="night", language="el")
    client.force_login(make_user(language="de"))
    assert language_of(client.get(f"/tournaments/night/{page}")) == "el"
    assert language_of(client.get(f"/tournaments/night/{page}?lang=tr")) == "tr"


def test_a_program_is_answered_in_english_unless_it_asks():
    client = api_as(make_user(language="de"))
    client.cookies["django_language"] = "de"
    plain = client.get("/api/v1/tournaments/none/").json()
    asked = client.get("/api/v1/tournaments/none/", headers={"Accept-Language": "de"}).json()
    assert plain == {"code": "not_found", "detail": "There is no event with that slug."}
    assert asked["code"] == "not_found"
    assert asked["detail"] != plain["detail"]


def test_names_that_programs_read_stay_english(api):
    Event(4, slug="night").win("P1")
    for route in ("pairings", "standings", "places"):
        address = f"/api/v1/tournaments/night/{route}/"
        assert api.get(address, headers={"Accept-Language": "ja"}).json() == api.get(address).json()


def test_mail_is_in_the_language_in_which_its_reader_signed_up(client, settings):
    settings.SITE_URL = "http://testserver"
    form = {"username": "eleni", "password": PASSWORD, "email": "eleni@club.example", "wants_email": "on"}
    client.post("/account/sign-up/", form, headers={"Accept-Language": "el"})
    client.logout()
    client.post("/account/forgotten/", {"email": "eleni@club.example"}, headers={"Accept-Language": "ja"})
    send_letters()
    with translation.override("el"):
        expected = {
            translation.gettext(each) for each in ("Confirm your e-mail address", "Choose a new password")
        }
    assert {letter.subject for letter in mail.outbox} == expected
    assert all("σ" in letter.body for letter in mail.outbox)


def test_an_unknown_language_is_refused():
    answer = api_as(make_user()).patch("/api/v1/me/", {"language": "tlh"})
    assert (answer.status_code, list(answer.json()["fields"])) == (400, ["language"])


def test_what_is_typed_in_ones_own_way_is_understood_and_shown_so(client):
    event = Event(2, start=False, slug="night")
    User.objects.filter(pk=event.owner.pk).update(language="de")
    client.force_login(event.owner)
    desk = f"/admin/brackets/tournament/{event.tournament.pk}/money/"
    client.post(f"{desk}purse/", {"fee": "1212,50", "currency": "EUR", "returned": "87,5", "main": "2,5 1"})
    event.tournament.refresh_from_db()
    purse = event.tournament.purse
    assert (purse["fee"], purse["returned"], purse["prizes"][0]["shares"]) == ("1212.50", 87.5, 2.5)
    assert "1.212,50\xa0EUR" in client.get(desk).content.decode()


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("de", ["Adam", "Ärger", "Arno", "Öz", "Paul"]),
        ("el", ["Αθηνά", "Άννα", "Βασίλης", "Έλλη", "Ωρίων"]),
        ("tr", ["Cuma", "Çağrı", "Işık", "İlker", "Oya", "Ömer", "Su", "Şan", "Uzun", "Ümit"]),
        ("ja", ["あき", "イトウ", "うえだ", "カトウ", "田中"]),
    ],
)
def test_names_are_in_the_order_of_the_readers_alphabet(code, names):
    with translation.override(code):
        assert all(in_order(first) < in_order(second) for first, second in pairwise(names))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("isik", "Işık"), ("İLKER", "ilker"), ("ΓΙΩΡΓΟΣ", "Γιώργος"), ("ｋｅｎ", "Ken"), ("ｶﾄｳ", "カトウ")],
)
def test_a_search_finds_a_name_however_it_is_typed(typed, name):
    assert fold(typed) == fold(name)


def test_the_rules_page_does_not_keep_its_first_readers_language(client):
    refusal = "You must enter from the bar first."
    assert refusal in client.get("/rules/").text
    assert refusal not in client.get("/rules/", headers={"Accept-Language": "de"}).text


def test_the_schema_is_in_english_whoever_asks_first(client):
    def built_for(language):
        view._rendered.cache_clear()
        view._schema.cache_clear()
        return client.get("/api/schema/?format=json", headers={"Accept-Language": language}).json()

    assert built_for("de") == built_for("en-gb")
