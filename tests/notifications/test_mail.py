"""Notices by mail, through a real SMTP server on loopback."""

import email
import email.policy
import re
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.test import Client
from django.utils import timezone

from players.models import User
from tests.brackets.events import Event
from tests.notifications.hearing import post, settle
from tests.players.factories import PASSWORD, api_as
from tests.support.processes import free_port
from tournaments.notifications.models import Preferences
from tournaments.notifications.services.mailing import MAILS_A_DAY

pytestmark = pytest.mark.django_db


@pytest.fixture
def inbox(settings, worker, clock):
    """Call it to let some time pass, and get the mail that has come since the last call."""
    arrived = []

    class Postbox:
        async def handle_DATA(self, server, session, envelope):
            arrived.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    def after(**wait):
        settle(worker)
        clock.shift(timedelta(**wait or {"seconds": 31}))
        settle(worker)
        return [arrived.pop(0) for _ in list(arrived)]

    clock.move_to(timezone.now().replace(hour=8))
    server = Controller(Postbox(), hostname="127.0.0.1", port=free_port())
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.SITE_URL = (
        "127.0.0.1",
        server.port,
        "https://club.example",
    )
    yield after
    server.stop()


def path_in(text):
    return re.search(r"https://club\.example(/account/[^\s>]+)", text)[1]


def event_with_reader(status, **settings):
    event = Event(2, accounts=True, start=False, **settings)
    User.objects.filter(pk=event.user("P1").pk).update(
        email="p1@example.org", wants_email=True, email_status=status
    )
    return event


def announce(event, text):
    post(event.owner, f"tournaments/{event.tournament.slug}/announcements/", text=text)


def test_a_new_address_gets_one_link_and_nothing_else_until_it_is_followed(inbox):
    post(None, "players/", username="ann", password=PASSWORD, email="ann@example.org", wants_email=True)
    event, ann = Event(1, start=False), User.objects.get(username="ann")
    post(event.owner, f"tournaments/{event.tournament.slug}/entries/", player="ann")
    [asked] = inbox()
    link, reader = path_in(asked.get_content()), Client(enforce_csrf_checks=True)
    assert reader.get(link).status_code == 200
    announce(event, "Too early")
    assert inbox() == []
    assert [reader.post(each).status_code for each in (link[:-2] + "/", "/account/confirm/x/", link)] == [
        404,
        404,
        200,
    ]
    announce(event, "Welcome")
    assert [(each["To"], each["Subject"]) for each in inbox()] == [("ann@example.org", "Club night: Welcome")]
    api_as(ann).patch("/api/v1/me/", {"email": "other@example.org", "password": PASSWORD})
    assert reader.post(link).status_code == 404
    announce(event, "Not for a stranger")
    assert [each["Subject"] for each in inbox(hours=1)] == ["Confirm your e-mail address"]


def test_nobody_can_flood_an_address_with_links(inbox):
    for number in range(5):
        post(
            None,
            "players/",
            username=f"u{number}",
            password=PASSWORD,
            email="x@example.org",
            wants_email=True,
        )
    post(User.objects.get(username="u4"), "me/email/confirm/", 429)
    assert len(inbox()) == 3


@pytest.mark.parametrize("play", ["board", "hosted"])
def test_an_account_from_before_keeps_the_mail_that_it_got_and_no_more(inbox, play):
    event = event_with_reader(User.EmailStatus.ASSUMED, play=play)
    event.start()
    announce(event, "Lunch")
    [mail] = inbox()
    where = (
        "Go to table 1" if play == "board" else f"https://club.example/matches/{event.open()[0].match_id}/"
    )
    assert where in mail.get_content() and "You have been entered" in mail.get_content()
    assert "Lunch" not in mail.get_content() and inbox(hours=1) == []


def test_mail_is_batched_and_spaced_and_one_click_stops_it(inbox):
    event = event_with_reader(User.EmailStatus.CONFIRMED)
    inbox()
    for number in range(3):
        announce(event, f"Ω{number}\nBcc: x@example.org")
    assert inbox(minutes=5) == []
    [mail] = inbox(minutes=11)
    assert mail["Subject"].strip() == "Club night: Ω0 Bcc: x@example.org (and 2 more)" and mail["Bcc"] is None
    assert "Ω2" in mail.get_content() and mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    event.start()
    assert "Go to table 1" in inbox(minutes=2)[0]["Subject"], "a match that is ready does not wait as long"
    announce(event, "Waiting already")
    stop = Client(enforce_csrf_checks=True).post(
        path_in(mail["List-Unsubscribe"]), {"List-Unsubscribe": "One-Click"}
    )
    assert stop.status_code == 200 and inbox(hours=1) == []


def test_what_was_read_on_the_site_or_turned_off_is_not_mailed(inbox, worker):
    event = event_with_reader(User.EmailStatus.CONFIRMED)
    settle(worker)
    post(event.user("P1"), "me/notices/read/")
    api_as(event.user("P1")).patch("/api/v1/me/preferences/", {"mail": ["matches"]})
    announce(event, "Lunch")
    assert inbox() == []
    event.start()
    assert len(inbox()) == 1


def test_past_the_days_limit_mail_waits_for_the_next_day(inbox):
    event = event_with_reader(User.EmailStatus.CONFIRMED)
    Preferences.objects.create(user=event.user("P1"), mailed_at=timezone.now(), mails_that_day=MAILS_A_DAY)
    assert inbox(hours=15) == []
    assert len(inbox(hours=1)) == 1
