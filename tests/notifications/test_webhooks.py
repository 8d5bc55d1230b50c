"""Deliveries go only to the tests' own receivers, on loopback."""

import re
import ssl
from datetime import timedelta

import pytest
import trustme
from hypothesis import given
from hypothesis import strategies as st
from standardwebhooks import Webhook, WebhookVerificationError

from tests.brackets.events import Event
from tests.notifications.hearing import listed, post, settle
from tests.notifications.receivers import Receiver
from tournaments.notifications.outbound import addresses, chat, posting
from tournaments.notifications.services.webhook_calls import BACKOFF


class Hooked:
    def __init__(self, url, **body):
        self.event = Event(2, start=False)
        self.all = f"tournaments/{self.event.tournament.slug}/webhooks/"
        self.made = post(self.event.owner, self.all, 201, url=url, **body)
        self.path = f"{self.all}{self.made['id']}/"

    def test(self):
        post(self.event.owner, f"{self.path}test/")

    def log(self, *fields):
        return [
            tuple(each[name] for name in fields)
            for each in listed(self.event.owner, f"{self.path}deliveries/")
        ]


@pytest.mark.django_db
def test_an_events_news_arrives_in_order_with_signatures_that_the_library_accepts(receiver, worker):
    hook = Hooked(f"{receiver.url}/in")
    hook.event.start()
    settle(worker)
    pairing = hook.event.win("P2", score=(1, 3))
    settle(worker)
    heard = [Webhook(hook.made["secret"]).verify(call.body, call.headers) for call in receiver.calls]
    assert [each["type"] for each in heard] == [
        "tournament.started",
        "pairing.ready",
        "pairing.finished",
        "tournament.finished",
    ]
    result = heard[2]["data"]
    assert (result["tournament"], result["text"]) == (hook.event.tournament.slug, "Final: P2 beat P1 3–1.")
    expected = {"id": pairing.pk, "names": ["P1", "P2"], "winner": pairing.winner_id, "score": [1, 3]}
    assert expected.items() <= result["pairing"].items()
    with pytest.raises(WebhookVerificationError):
        Webhook(hook.made["secret"]).verify(receiver.calls[2].body + b" ", receiver.calls[2].headers)
    assert "whsec_" not in str(listed(hook.event.owner, hook.all))


@pytest.mark.django_db
def test_a_failure_is_tried_again_later_each_time_with_its_id_until_it_is_given_up(receiver, worker, clock):
    hook, receiver.answer = Hooked(receiver.url), lambda call: 500
    hook.test()
    for attempts, wait in enumerate(BACKOFF, 1):
        settle(worker)
        assert hook.log("status", "attempts", "http_status") == [("pending", attempts, 500)]
        clock.shift(wait)
    settle(worker)
    assert hook.log("status", "attempts") == [("failed", len(BACKOFF) + 1)]
    receiver.answer = lambda call: 200
    post(hook.event.owner, f"{hook.path}deliveries/{hook.log('id')[0][0]}/retry/")
    settle(worker)
    assert hook.log("status", "fault") == [("delivered", "")]
    assert {(call.headers["webhook-id"], call.body) for call in receiver.calls} == {
        (hook.log("message_id")[0][0], receiver.calls[0].body)
    }


@pytest.mark.django_db
def test_a_redirect_is_not_followed_and_gone_turns_the_webhook_off(receiver, worker, clock):
    hook, receiver.answer = Hooked(f"{receiver.url}/in"), lambda call: 307
    hook.test()
    settle(worker)
    assert [call.path for call in receiver.calls] == ["/in"] and hook.log("fault") == [("status",)]
    receiver.answer = lambda call: 410
    clock.shift(timedelta(minutes=1))
    settle(worker)
    hook.event.start()
    settle(worker)
    assert hook.log("status") == [("failed",)] and not listed(hook.event.owner, hook.all)[0]["active"]


@pytest.mark.django_db
def test_the_guard_is_applied_when_a_webhook_is_made_and_at_each_delivery(receiver, worker, settings):
    hook = Hooked(receiver.url.replace("http:", "https:"))
    settings.WEBHOOK_HOSTS = []
    assert post(hook.event.owner, hook.all, 400, url=hook.made["url"])["code"] == "barred_address"
    hook.test()
    settle(worker)
    assert (receiver.calls, hook.log("fault")) == ([], [("address",)])


@pytest.mark.django_db
def test_the_connection_goes_to_the_address_that_was_checked(receiver, worker, settings, monkeypatch):
    """No real resolver knows this name, so only the guard's answer can lead to the receiver."""
    settings.WEBHOOK_HOSTS = ["hooks.invalid"]
    monkeypatch.setattr(addresses, "look_up", lambda host: ["127.0.0.1"])
    Hooked(f"http://hooks.invalid:{receiver.server_port}/").test()
    settle(worker)
    assert [call.headers["host"] for call in receiver.calls] == [f"hooks.invalid:{receiver.server_port}"]


@pytest.mark.django_db
def test_a_certificate_that_is_not_trusted_gets_nothing(worker, settings):
    settings.WEBHOOK_HOSTS, tls = ["127.0.0.1"], ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with Receiver(tls=tls) as receiver:
        (hook := Hooked(receiver.url.replace("http:", "https:"))).test()
        worker.sweep()
    assert (receiver.calls, hook.log("fault")) == ([], [("connection",)])


@pytest.mark.django_db
def test_a_silent_receiver_costs_one_timeout_however_much_waits_for_it(receiver, worker, monkeypatch):
    monkeypatch.setattr(posting, "SECONDS", 0.2)
    hook, receiver.answer = Hooked(receiver.url), lambda call: None
    for _ in range(3):
        hook.test()
    worker.sweep()
    assert hook.log("attempts", "fault") == [(0, ""), (0, ""), (1, "timeout")]


@pytest.mark.django_db
def test_an_event_has_at_most_five():
    hook = Hooked("https://discord.com/api/webhooks/1/x")
    assert hook.made["style"] == "discord"
    for expect in (201, 201, 201, 201, 409):
        post(hook.event.owner, hook.all, expect, url="https://hooks.invalid/")


@pytest.mark.django_db
def test_discord_and_slack_get_a_message_in_which_users_text_does_nothing(receiver, worker):
    hook = Hooked(f"{receiver.url}/discord", style="discord")
    post(hook.event.owner, hook.all, url=f"{receiver.url}/slack", style="slack")
    text = "@everyone <!channel> **now** [a](https://x.example) <@1>"
    post(hook.event.owner, f"tournaments/{hook.event.tournament.slug}/announcements/", text=text)
    settle(worker)
    sent = {call.path: call.json for call in receiver.calls}
    assert sent["/discord"]["allowed_mentions"] == {"parse": []}
    assert sent["/discord"]["content"].startswith(
        "Club night\\: \\@\u200beveryone \\<!channel\\> \\*\\*now\\*\\* \\[a"
    )
    assert sent["/slack"]["mrkdwn"] is False and "<" not in str(sent["/slack"])
    assert [block["text"]["type"] for block in sent["/slack"]["blocks"]] == ["plain_text"]


@given(st.text("\\*_~`|<>@#[]()&:-\n a1.", max_size=40), st.sampled_from([1, 100]))
def test_no_markup_survives_and_the_message_fits(text, times):
    discord, slack = (each(text * times, "") for each in (chat.for_discord, chat.for_slack))
    assert not set(re.sub(r"\\.", "", discord["content"])) & set("\\*_~`|<>@#[]\n")
    assert (
        len(discord["content"]) <= 2000 and len(slack["text"]) <= 3000 and not set(slack["text"]) & set("<>")
    )
