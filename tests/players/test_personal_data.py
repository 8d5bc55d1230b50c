"""Taking one's data and leaving, against real matches and events."""

import pytest
from django.apps import apps
from django.test import Client

from players.models import Player, Token, User
from tests.brackets.events import Event
from tests.matches.factories import make_match, reload, terms_of
from tests.players.factories import PASSWORD, api_as, make_guest, make_player, make_user
from tournaments.matches.services.creation import challenge
from tournaments.ratings.selectors import rating_list, ratings_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    event = Event(4, accounts=True)
    event.play_out()
    return event


@pytest.fixture
def champion(event):
    User.objects.update(email="someone-else@example.org")
    user = event.user("P1")
    user.username, user.email = "zenobia", "zenobia@example.org"
    user.set_password(PASSWORD)
    user.save()
    Player.objects.filter(user=user).update(username="zenobia", name="Zenobia Q")
    return User.objects.get(pk=user.pk)


def close(user, password=PASSWORD):
    return api_as(user).post("/api/v1/me/close/", {"password": password})


def whole_database():
    return str([list(model._base_manager.values_list()) for model in apps.get_models()])


def test_the_export_spans_every_app_and_holds_no_secret(event, champion, client):
    playing = make_match(players=(make_player(), champion.player))
    invited = challenge(champion.player, "@link", terms_of())
    make_match()
    answer = api_as(champion).get("/api/v1/me/export/")
    records = answer.json()["records"]
    assert answer.json()["account"]["email"] == "zenobia@example.org"
    assert [each["id"] for each in records["matches.match"]] == [playing.pk, invited.pk]
    assert [each["tournament__slug"] for each in records["brackets.entry"]] == [event.tournament.slug]
    assert len(records["brackets.result"]) == len(records["ratings.result"]) == 2
    secrets = [playing.secret, invited.secret, invited.invite, champion.password, Token.objects.get().digest]
    assert [each for each in [*secrets, "someone-else"] if each in answer.text] == []
    client.force_login(champion)
    assert client.get("/account/export/").json()["records"].keys() == records.keys()


def test_closing_erases_the_person_and_leaves_brackets_and_ratings_whole(event, champion, api):
    table, runner_up = event.table(), event["P2"].player_id
    rating, former = ratings_of([runner_up]), champion.player
    old_token, old_browser = api_as(champion), Client()
    old_browser.force_login(champion)
    assert close(champion, "wrong").status_code == 400
    assert "zenobia" in whole_database()

    assert close(champion).status_code == 204
    assert "zenobia" not in whole_database().lower()
    former.refresh_from_db()
    assert event.table() == [(1, former.name, 2, 0), *table[1:]]
    assert ratings_of([runner_up]) == rating
    assert [each.rank for each in rating_list()] == [1, 2, 2]
    assert (old_token.get("/api/v1/me/").status_code, old_browser.get("/account/").status_code) == (401, 302)
    assert "This account is closed" in api.get(former.get_absolute_url()).text
    assert api.post("/api/v1/players/", {"username": "zenobia", "password": PASSWORD}).status_code == 201


def test_closing_leaves_nobody_waiting(worker):
    event = Event(2, play="hosted")
    user = event.user("P1")
    user.set_password(PASSWORD)
    user.save()
    casual = make_match(players=(user.player, make_player()))
    assert close(user).status_code == 204
    worker.drain()
    assert (reload(casual).status, reload(casual).winner) == ("finished", 1)
    assert (event.status, event.table()[0][:2]) == ("finished", (1, "P2"))


def test_a_guest_closes_without_a_password():
    assert api_as(make_guest()).post("/api/v1/me/close/").status_code == 204


def test_the_last_administrator_cannot_leave():
    first, second = (make_user(password=PASSWORD, is_superuser=True) for _ in range(2))
    assert (close(first).status_code, close(second).status_code) == (204, 409)


def test_an_administrator_closes_only_a_suspended_account(admin_client):
    active, suspended = make_user("ann"), make_user("zenobia", is_active=False)
    admin_client.post(
        "/admin/players/user/", {"action": "close", "_selected_action": [active.pk, suspended.pk]}
    )
    assert "zenobia" not in whole_database()
    assert User.objects.filter(username="ann").exists()
