import re
import socket
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from players.models import Letter, Token, User
from players.overdue import overdue
from players.services import create_unregistered, notify
from players.services.mail import ATTEMPTS, RETRY
from players.tasks import send_letters
from tests.players.factories import PASSWORD, bot, make_player, token_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann(settings):
    settings.SITE_URL = "https://club.example"
    return make_player("ann", email="Ann@example.org", wants_email=True, password=PASSWORD)


def link_in(message):
    return re.search(r"https://club\.example(/account/\S+)", message.body)[1]


def test_only_those_who_asked_get_mail_and_a_worker_sends_it_once(ann, mailoutbox):
    for player in (ann, make_player(email="bob@example.org"), bot(), create_unregistered("Cat")):
        notify(player, "Ready\r\nBcc: x@example.org", "You play O'Neill & co.")
    assert mailoutbox == []
    assert [task for task, *_ in overdue(timezone.now())] == ["players.send_letters"]
    send_letters()
    send_letters()
    [message] = mailoutbox
    assert (message.recipients(), message.subject) == (["Ann@example.org"], "Ready Bcc: x@example.org")
    assert "O'Neill & co." in message.body
    assert not Letter.objects.exists()


def test_the_link_in_a_notice_stops_mail_but_not_by_being_opened(ann, mailoutbox):
    notify(ann, "Ready", "")
    send_letters()
    link, reader = link_in(mailoutbox[0]), Client(enforce_csrf_checks=True)
    assert reader.get(link).status_code == 200
    assert reader.post(link[:-2] + "/").status_code == 404
    assert User.objects.get().wants_email
    notify(ann, "Already waiting", "")
    assert reader.post(link).status_code == 200
    send_letters()
    assert len(mailoutbox) == 1


@pytest.mark.parametrize(("failures", "sent"), [(1, 1), (ATTEMPTS, 0)])
def test_a_mail_server_that_is_down_is_retried_for_a_while(ann, settings, mailoutbox, failures, sent):
    working = settings.EMAIL_BACKEND
    notify(ann, "Ready", "")
    with socket.socket() as deaf, time_machine.travel(timezone.now()) as clock:
        deaf.bind(("127.0.0.1", 0))  # ours, and not listening
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        for _ in range(failures):
            clock.shift(timedelta(seconds=1))
            send_letters()
            assert list(overdue(timezone.now())) == [], "waiting to retry does not make the site unhealthy"
            clock.shift(RETRY)
        settings.EMAIL_BACKEND = working
        send_letters()
    assert (len(mailoutbox), Letter.objects.count()) == (sent, 0)


def test_a_reset_link_works_once_ignores_the_host_header_and_revokes_tokens(ann, client, mailoutbox):
    token_for(ann)
    for address in ("ann@EXAMPLE.org", "nobody@example.org"):
        asked = client.post("/account/forgotten/", {"email": address}, HTTP_HOST="other.example")
        assert asked.url == "/account/sign-in/"
    send_letters()
    [message] = mailoutbox
    link = link_in(message)
    assert client.post(link, {"new_password": "short"}).context["form"].errors
    assert client.post(link, {"new_password": "golden-point-20"}).status_code == 302
    assert User.objects.get().check_password("golden-point-20")
    assert not Token.objects.exists()
    assert client.get(link).status_code == 404


def test_nobody_can_flood_an_address_with_resets(ann, client):
    asked = [client.post("/account/forgotten/", {"email": "ann@example.org"}) for _ in range(4)]
    assert [each.status_code for each in asked] == [302, 302, 302, 429]


def test_a_site_without_mail_says_so(ann, client, settings):
    settings.EMAIL_ENABLED = False
    notify(ann, "Ready", "")
    assert "sends no e-mail" in client.post("/account/forgotten/", {"email": "ann@example.org"}).text
    assert not Letter.objects.exists()
