import base64
import json
from datetime import timedelta

import pytest
from py_vapid import Vapid

from players.services.accounts import reset_password
from tests.brackets.events import Event
from tests.notifications.hearing import listed, post, settle
from tests.notifications.receivers import Browser
from tests.players.factories import api_as, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(receiver, worker):
    event = Event(2, accounts=True, start=False)
    settle(worker)
    event.browser = Browser()
    post(event.user("P1"), "me/devices/", 201, endpoint=f"{receiver.url}/push/1", keys=event.browser.keys)
    return event


def announce(event, text):
    post(event.owner, f"tournaments/{event.tournament.slug}/announcements/", text=text)


def test_a_push_is_signed_with_the_sites_key_and_only_its_browser_can_read_it(event, receiver, worker):
    announce(event, "🎲" * 1000)
    settle(worker)
    [call] = receiver.calls
    assert event.browser.read(call)["text"].startswith("Club night: 🎲") and len(call.body) <= 4096
    with pytest.raises(Exception, match="Decryption error"):
        Browser().read(call)
    key = api_as(event.user("P1")).get("/api/v1/me/preferences/").json()["push_key"]
    signed = call.headers["authorization"]
    assert Vapid.verify(signed) and signed.endswith(f"k={key}")
    assert json.loads(base64.urlsafe_b64decode(signed.split(".")[1] + "=="))["aud"] == receiver.url


def test_only_the_chosen_topics_are_pushed(event, receiver, worker):
    api_as(event.user("P1")).patch("/api/v1/me/preferences/", {"push": ["matches"]})
    event.start()
    settle(worker)
    assert [event.browser.read(call)["kind"] for call in receiver.calls] == ["match.table"]


def test_a_failed_push_is_sent_again_and_a_browser_that_has_gone_is_forgotten(event, receiver, worker, clock):
    for status in (503, 201):
        receiver.answer = lambda call, status=status: status
        announce(event, f"At {status}")
        settle(worker)
        clock.shift(timedelta(seconds=10))
    settle(worker)
    assert [event.browser.read(call)["text"][-3:] for call in receiver.calls] == ["503", "503", "201"]
    receiver.answer = lambda call: 410
    announce(event, "Anyone?")
    settle(worker)
    assert listed(event.user("P1"), "me/devices/") == []


def test_a_shared_browser_goes_to_whoever_subscribed_it_last(event, receiver):
    post(event.user("P2"), "me/devices/", endpoint=f"{receiver.url}/push/1", keys=Browser().keys)
    assert [len(listed(event.user(name), "me/devices/")) for name in ("P1", "P2")] == [0, 1]


def test_bad_keys_and_private_addresses_are_refused_and_old_devices_make_way():
    user, keys = make_user(), Browser().keys
    assert (
        post(user, "me/devices/", 400, endpoint="https://127.0.0.1/", keys=keys)["code"] == "barred_address"
    )
    for spoilt in ({"p256dh": "BA" + "A" * 85}, {"auth": "short"}, {"auth": "é"}):
        assert (
            "keys"
            in post(user, "me/devices/", 400, endpoint="https://push.invalid/", keys=keys | spoilt)["fields"]
        )
    made = [
        post(user, "me/devices/", endpoint=f"https://push.invalid/{n}", keys=keys)["id"] for n in range(11)
    ]
    assert [each["id"] for each in listed(user, "me/devices/")] == made[1:]


def test_a_password_reset_ends_pushes_and_the_calendars_address(event, client):
    user = event.user("P1")
    feed = api_as(user).get("/api/v1/me/preferences/").json()["calendar"]
    assert client.get(feed).status_code == 200
    reset_password(user, "golden-point-20")
    assert (listed(user, "me/devices/"), client.get(feed).status_code) == ([], 404)
