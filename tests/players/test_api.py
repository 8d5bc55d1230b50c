import pytest
from django.test import RequestFactory
from rest_framework.test import APIClient

from players.authentication import BearerAuthentication
from players.models import Player, Token, User
from tests.players.factories import PASSWORD, api_as, make_guest, make_user, token_for

pytestmark = pytest.mark.django_db


def register(api, **fields):
    return api.post("/api/v1/players/", {"username": "Ann", "password": PASSWORD} | fields)


def sign_in(api, username="ann", password=PASSWORD):
    return api.post("/api/v1/tokens/", {"username": username, "password": password})


def test_register_take_a_token_use_it_and_revoke_it(api):
    answer = register(api, name="  Ann  Le\u0301vy ", email="ann@example.org", is_organiser=True)
    assert (answer.status_code, answer.json()) == (201, {"username": "Ann", "name": "Ann Lévy"})
    made = sign_in(api, "aNN")
    assert made.status_code == 201
    assert "no-store" in made["Cache-Control"]
    secret = made.json()["token"]
    assert secret[4:-4] not in str(list(Token.objects.values()))

    api.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert api.get("/api/v1/me/").json()["is_organiser"] is False
    [listed] = api.get("/api/v1/me/tokens/").json()["results"]
    assert (listed["ending"], listed["current"]) == (secret[-4:], True)
    assert api.delete(f"/api/v1/me/tokens/{listed['id']}/").status_code == 204
    assert api.get("/api/v1/me/").status_code == 401
    assert sign_in(api).status_code == 201, "the dead token in the header does not stop a new one"


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("username", "TAKEN", "taken"),
        ("username", "Bot-easy", "reserved"),
        ("username", "guest-1", "reserved"),
        ("username", "аnn", "a to z"),
        ("username", "a/b", "a to z"),
        ("username", "..", "starts with"),
        ("username", "a" * 41, "40"),
        ("username", ["ann"], "string"),
        ("password", "short", "8 characters"),
        ("password", "password123", "common"),
        ("password", "x" * 257, "256"),
        ("name", "Ann\x07", "control"),
        ("name", "\u202ennA", "control"),
        ("name", "\u200b", "can be seen"),
        ("name", "\u3164\u200f", "can be seen"),
        ("email", "ann at home", "valid"),
    ],
)
def test_a_bad_registration_names_its_field(api, field, value, words):
    make_user("taken")
    answer = register(api, **{field: value})
    assert answer.status_code == 400
    assert words in " ".join(answer.json()["fields"][field])
    assert User.objects.count() == 1


def test_a_wrong_password_and_an_unknown_name_read_the_same(api):
    make_user("ann", password=PASSWORD)
    wrong, unknown = sign_in(api, password="nope"), sign_in(api, "nobody é")
    assert (wrong.status_code, wrong.json()) == (401, unknown.json())


def test_a_token_costs_one_query_with_its_player(django_assert_num_queries):
    request = RequestFactory().get("/", HTTP_AUTHORIZATION=f"bearer {token_for(make_user('ann'))}")
    with django_assert_num_queries(1):
        assert BearerAuthentication().authenticate(request)[0].player.username == "ann"


def test_a_suspended_account_has_no_token_or_sign_in(api):
    assert api_as(make_user("ann", password=PASSWORD, is_active=False)).get("/api/v1/me/").status_code == 401
    assert sign_in(api).status_code == 401


def test_nobody_revokes_anothers_token():
    token_for(make_user())
    theirs = Token.objects.get().pk
    mine = api_as(make_user())
    assert [mine.delete(f"/api/v1/me/tokens/{each}/").status_code for each in (theirs, 10**30)] == [404, 404]
    assert Token.objects.filter(pk=theirs).exists()


def test_a_guest_who_registers_is_the_same_player_and_stays_signed_in():
    browser = APIClient(enforce_csrf_checks=True)
    guest = browser.post("/api/v1/guests/")
    assert guest.status_code == 201
    player = Player.objects.get(username=guest.json()["username"])
    assert register(browser).status_code == 403, "a session's writes need the CSRF token"
    browser.credentials(HTTP_X_CSRFTOKEN=guest.json()["csrf_token"])
    assert browser.post("/api/v1/guests/").status_code == 200
    assert register(browser).status_code == 201
    player.refresh_from_db()
    assert (player.username, player.is_guest, player.user.is_guest) == ("Ann", False, False)
    assert browser.get("/api/v1/me/").json()["username"] == "Ann"


def test_another_site_cannot_replace_a_session_with_a_guests(api):
    assert api.post("/api/v1/guests/", HTTP_ORIGIN="https://example.org").status_code == 403
    assert api.post("/api/v1/guests/", HTTP_ORIGIN="http://testserver").status_code == 201


def test_a_guest_has_no_profile_to_change():
    assert api_as(make_guest()).patch("/api/v1/me/", {"name": "Hard bot"}).status_code == 403


def test_a_new_address_needs_the_password_and_a_new_name_does_not():
    api = api_as(make_user(password=PASSWORD))
    assert api.patch("/api/v1/me/", {"name": "Ann"}).json()["name"] == "Ann"
    assert "email" in api.patch("/api/v1/me/", {"wants_email": True}).json()["fields"]
    change = {"name": "Bea", "email": "bea@example.org"}
    assert "password" in api.patch("/api/v1/me/", change | {"password": "nope"}).json()["fields"]
    assert api.get("/api/v1/me/").json()["name"] == "Ann"
    assert api.patch("/api/v1/me/", change | {"password": PASSWORD}).json().items() >= change.items()


def test_changing_the_password_needs_the_old_one(api):
    mine, new = api_as(make_user("ann", password=PASSWORD)), "golden-point-20"
    assert mine.post("/api/v1/me/password/", {"password": "nope", "new_password": new}).status_code == 400
    assert mine.post("/api/v1/me/password/", {"password": PASSWORD, "new_password": new}).status_code == 204
    assert (sign_in(api).status_code, sign_in(api, password=new).status_code) == (401, 201)
