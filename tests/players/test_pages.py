import re

import pytest
from django.template.loader import render_to_string
from django.test import Client

from players.models import Player, Token, User
from tests.players.factories import PASSWORD, make_guest, make_user

pytestmark = pytest.mark.django_db

OWN_PAGES = ["/account/", "/account/password/", "/account/tokens/", "/account/data/", "/account/export/"]


@pytest.fixture
def ann(client):
    user = make_user("ann", password=PASSWORD)
    client.force_login(user)
    return user


@pytest.mark.parametrize("door", ["sign-up", "sign-in"])
@pytest.mark.parametrize(("wanted", "reached"), [("/play/", "/play/"), ("https://example.org/", "/")])
def test_entering_returns_only_to_this_site(client, door, wanted, reached):
    if door == "sign-in":
        make_user("ann", password=PASSWORD)
    answer = client.post(f"/account/{door}/", {"username": "ann", "password": PASSWORD, "next": wanted})
    assert answer.url == reached
    assert client.get("/account/").status_code == 200


def test_sign_up_shows_every_fault_beside_its_field(client):
    make_user("ann")
    errors = client.post("/account/sign-up/", {"username": "ANN", "password": "1"}).context["form"].errors
    assert set(errors) == {"username", "password"}


@pytest.mark.parametrize("door", ["sign-up", "sign-in", "forgotten"])
def test_a_nul_byte_is_refused(client, settings, door):
    settings.SITE_URL = "http://testserver"
    answer = client.post(f"/account/{door}/", dict.fromkeys(["username", "password", "email"], "a\0b"))
    assert answer.status_code == 400


def test_a_guest_signs_up_as_the_same_player(client):
    guest = make_guest()
    client.force_login(guest)
    assert client.get("/account/").url == "/account/sign-up/?next=/account/"
    client.post("/account/sign-up/", {"username": "ann", "password": PASSWORD})
    assert Player.objects.get(username="ann").pk == guest.player.pk
    assert "Signed in as ann" in client.get("/account/").text


@pytest.mark.parametrize("page", OWN_PAGES)
def test_own_pages_need_a_sign_in_and_are_never_cached(client, ann, page):
    assert "no-store" in client.get(page)["Cache-Control"]
    client.post("/account/sign-out/")
    assert client.get(page).url == f"/account/sign-in/?next={page}"


def test_a_token_is_shown_once_and_can_be_revoked(client, ann):
    assert "crw_" not in client.post("/account/tokens/", {"password": "wrong"}).text
    page = client.post("/account/tokens/", {"name": "<b>bot</b>", "password": PASSWORD}).text
    secret = re.search(r"crw_[\w-]+", page)[0]
    assert "<b>bot" not in page
    assert secret not in client.get("/account/tokens/").text
    program = Client(headers={"Authorization": f"Bearer {secret}"})
    assert program.get("/api/v1/me/").status_code == 200
    client.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert program.get("/api/v1/me/").status_code == 401


def test_a_new_password_signs_out_only_the_other_browsers(client, ann):
    other = Client()
    other.force_login(ann)
    client.post("/account/password/", {"password": PASSWORD, "new_password": "golden-point-20"})
    assert (client.get("/account/").status_code, other.get("/account/").status_code) == (200, 302)


def test_the_profile_form_saves(client, ann):
    client.post(
        "/account/", {"name": "Ann L", "email": "a@example.org", "wants_email": "on", "password": PASSWORD}
    )
    saved = User.objects.get()
    assert (saved.player.name, saved.email, saved.wants_email) == ("Ann L", "a@example.org", True)


def test_error_pages_are_the_sites_own(client):
    assert "Nothing on this point" in client.get("/nowhere/").text
    expired = Client(enforce_csrf_checks=True).post("/account/sign-in/")
    assert (expired.status_code, "form has expired" in expired.text) == (403, True)


def test_the_page_for_a_crash_needs_no_request_or_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Cocked dice" in render_to_string("500.html")
