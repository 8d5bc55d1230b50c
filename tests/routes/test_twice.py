"""Every form in tables/ is sent twice, as by a second tap whose browser dropped the first answer."""

import json
from datetime import timedelta
from http.cookies import SimpleCookie

import pytest
import time_machine
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.utils import timezone

from players.models import Token
from players.services.tidying import tidy
from tests.brackets.events import Event
from tests.players.factories import PASSWORD, make_user
from tests.public.pages import words
from tests.routes.test_roles import ROLES, TABLE
from tests.routes.world import World
from tournaments.core.models import Submission

pytestmark = pytest.mark.django_db


class Browser:
    def __init__(self, user=None):
        self.client = Client(enforce_csrf_checks=True)
        if user:
            self.client.force_login(user)
        self.load_a_page()

    def load_a_page(self):
        self.token = str(self.client.get("/account/sign-up/").context["csrf_token"])

    def send(self, path, follow=False, **fields):
        return self.client.post(path, {"csrfmiddlewaretoken": self.token, **fields}, follow=follow)


def stored():
    """All but the counts of the rate limits, which a refused form spends too."""
    models = [model for model in apps.get_models() if model.__name__ != "Tally"]
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def outcome(response):
    return response.status_code, response.get("Location"), sorted(response.cookies)


def test_every_form_is_acted_on_once_and_answered_alike():
    world, acted = World(), 0
    for row in (row for row in TABLE if row.method == "POST" and row.part != "api"):
        role = next(
            (role for role, got in zip(ROLES, row.statuses, strict=True) if got in ("200", "302")), None
        )
        if role is None:
            continue
        with transaction.atomic():
            browser, fields = Browser(world.users[role]), json.loads(world.fill(row.body) or "{}")
            cookies, answers, states = browser.client.cookies, [], []
            for _tap in range(2):
                if "file" in fields:
                    fields["file"] = SimpleUploadedFile("match.mat", world.mat)
                browser.client.cookies = SimpleCookie(cookies)
                answers.append(browser.send(world.fill(row.path), **fields))
                states.append(stored())
            assert states[0] == states[1], row
            assert outcome(answers[0]) == outcome(answers[1]), row
            acted += answers[0].status_code == 302
            transaction.set_rollback(True)
    assert acted >= 35


def test_reloading_the_token_page_makes_no_second_token():
    browser = Browser(make_user(password=PASSWORD))
    assert "crw_" in browser.send("/account/tokens/", name="Laptop", password=PASSWORD).text
    again = browser.send("/account/tokens/", follow=True, name="Laptop", password=PASSWORD)
    assert "You have already made Laptop" in words(again) and "crw_" not in again.text
    assert Token.objects.filter(name="Laptop").count() == 1


def test_a_repeat_much_later_is_told_so_and_a_fresh_page_sends_afresh():
    event = Event(2, start=False)
    browser, path = Browser(event.owner), f"/admin/brackets/tournament/{event.tournament.pk}/players/"
    bots = {"do": "bots", "level": "easy", "count": 2}
    browser.send(path, follow=True, **bots)
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        assert "nothing was done again" in words(browser.send(path, follow=True, **bots))
    assert event.tournament.entries.count() == 4
    browser.load_a_page()
    browser.send(path, **bots)
    assert event.tournament.entries.count() == 6
    tidy(timezone.now() + timedelta(days=2))
    assert not Submission.objects.exists()


def test_a_form_counts_again_after_another_has_undone_it():
    event = Event(2, start=False, check_in=True)
    browser, path = Browser(event.owner), f"/admin/brackets/tournament/{event.tournament.pk}/players/"
    for button in ("check_in", "check_out", "check_in"):
        browser.send(path, do=button, row=event["P1"].pk)
    assert event["P1"].checked_in


def test_a_sign_in_can_be_repeated_only_by_its_own_browser():
    fields = {"username": make_user(password=PASSWORD).username, "password": PASSWORD}
    own, other = Browser(), Browser()
    own.send("/account/sign-in/", **fields)
    assert own.send("/account/sign-in/", **fields).status_code == 302  # with the new cookie and the old token
    other.token = own.token
    assert other.send("/account/sign-in/", **fields).status_code == 403
    assert "sessionid" not in other.client.cookies


def test_a_form_sent_while_signed_out_leads_back_to_its_page():
    event, user = Event(2, start=False, registration_open=True), make_user(password=PASSWORD)
    page, client = event.tournament.get_absolute_url(), Client()
    asked = client.post(f"{page}enter/", follow=True, headers={"referer": f"http://testserver{page}"})
    assert "nothing was changed" in words(asked)
    assert f'href="/account/sign-up/?next={page}"' in asked.text.split("<main")[0]
    fields = {"username": user.username, "password": PASSWORD}
    assert "Enter this event" in words(client.post(asked.redirect_chain[-1][0], fields, follow=True))
    elsewhere = Client().post(f"{page}enter/", headers={"referer": "https://example.org/x"})
    assert elsewhere.url.endswith("?next=/")
