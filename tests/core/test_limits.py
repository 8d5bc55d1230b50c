from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from players.models import Player, Tally, User
from players.overdue import overdue
from players.tasks import tidy
from tests.players.factories import PASSWORD, make_user
from tournaments.core.limits import LIMITS, client_address, spend_as
from tournaments.core.refusals import TooOften

pytestmark = pytest.mark.django_db

DOORS = ["/api/v1/tokens/", "/account/sign-in/", "/admin/login/"]


def knock(api, door, username="ann", password="wrong", **extra):
    kind = "json" if door.startswith("/api/") else "multipart"
    return api.post(door, {"username": username, "password": password}, format=kind, **extra)


def allowed(*args):
    try:
        spend_as(*args)
    except TooOften:
        return False
    return True


@pytest.mark.parametrize("door", DOORS)
def test_every_door_shares_one_count_of_failures(api, door):
    make_user("ann", password=PASSWORD, is_organiser=True)
    for attempt in range(LIMITS["sign_in"].each):
        assert knock(api, DOORS[attempt % 3], "ANN" if attempt % 2 else "ann").status_code in (200, 401)
    refused = knock(api, door, password=PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.9")
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 600
    assert b"Too many failed sign-ins" in refused.content
    assert knock(api, DOORS[0], password=PASSWORD, REMOTE_ADDR="192.0.2.1").status_code == 201
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert knock(api, door, password=PASSWORD).status_code in (201, 302)


def test_a_club_of_sixty_four_behind_one_address_gets_in_despite_typing_errors(api):
    for n in range(64):
        assert knock(api, "/api/v1/players/", f"member{n}", PASSWORD).status_code == 201
        assert knock(api, DOORS[0], f"member{n}").status_code == 401
        assert knock(api, DOORS[0], f"member{n}", PASSWORD).status_code == 201


def test_right_passwords_are_not_failures(api):
    make_user("ann", password=PASSWORD)
    assert {knock(api, DOORS[0], password=PASSWORD).status_code for _ in range(15)} == {201}


def test_one_greedy_player_does_not_use_up_the_clubs_share():
    limit = LIMITS["hint"]
    assert sum(allowed("hint", "club", "ann") for _ in range(limit.address + 1)) == limit.each
    assert allowed("hint", "club", "bob")


@pytest.mark.parametrize(("scope", "door"), [("register", "/api/v1/players/"), ("guest", "/api/v1/guests/")])
def test_an_address_makes_only_so_many_accounts(api, monkeypatch, scope, door):
    monkeypatch.setitem(LIMITS, scope, LIMITS[scope]._replace(address=2))
    statuses = []
    for n in range(3):
        api.cookies.clear()
        statuses.append(knock(api, door, f"member{n}", PASSWORD).status_code)
    assert (statuses, User.objects.count()) == ([201, 201, 429], 2)


def test_limits_can_be_turned_off(settings, django_assert_num_queries):
    settings.RATE_LIMITS = False
    with django_assert_num_queries(0):
        assert all(allowed("hint", "club", "ann") for _ in range(100))


@pytest.mark.django_db(transaction=True)
def test_racing_connections_let_exactly_the_limit_through():
    def hammer(_):
        try:
            return sum(allowed("upload", "club", "ann") for _ in range(30))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(hammer, range(4))) == LIMITS["upload"].each


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.66, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (1, "192.0.2.1:5555", "192.0.2.1"),
        (1, "[2001:db8::7]:5555", "2001:db8::/64"),
        (1, "2001:db8::8", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "", "127.0.0.1"),
        (1, "unknown", "127.0.0.1"),
    ],
)
def test_whose_address_counts(settings, proxies, forwarded, address):
    settings.NUM_PROXIES = proxies
    assert client_address("127.0.0.1", forwarded) == address


def test_lapsed_guests_sessions_and_counts_are_tidied_away(api, settings):
    member = make_user()
    guest = api.post("/api/v1/guests/").json()["username"]
    assert list(overdue(timezone.now())) == []
    with time_machine.travel(timezone.now() + timedelta(days=1, seconds=settings.SESSION_COOKIE_AGE)):
        assert [task for task, *_ in overdue(timezone.now())] == ["players.tidy"]
        tidy()
        assert list(overdue(timezone.now())) == []
    assert list(User.objects.all()) == [member]
    assert not (Player.objects.filter(username=guest) or Tally.objects.all() or Session.objects.all())
