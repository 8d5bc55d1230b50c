"""Accounts, ratings and the rules page in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, sign_in
from tests.support.client import PASSWORD, Client
from tests.support.processes import wait_for
from tests.support.site import Site

SEASON = """
import random
from datetime import timedelta
from django.utils import timezone
from players.models import User
from players.services import create_many_unregistered
from tournaments.ratings.services import record
rng = random.Random(3)
others = create_many_unregistered(["Zoë Marín", "Kofi Mensah", "Wilhelmina Featherstonehaugh-Cholmondeley"])
regular = User.objects.get(username="regular").player
for day in range(30):
    pair = rng.sample([regular, rng.choice(others)], 2)
    record(f"night:{day}", *pair, 5, timezone.now() - timedelta(days=30 - day), "Club night", "/")
"""


@pytest.fixture(scope="module")
def regular(shared_server):
    regular = shared_server.player("regular")
    shared_server.shell(SEASON)
    return regular


def assert_fits_and_is_accessible(page):
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def test_a_player_signs_up_makes_a_token_takes_their_data_and_leaves(shared_server, visitors):
    page = visitors.open(shared_server.url, viewport=PHONE)
    page.goto("/rules/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("bot-ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_label("Username")).to_have_attribute("aria-invalid", "true")
    assert_fits_and_is_accessible(page)
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("heading", name="The rules")).to_be_visible()

    page.get_by_role("link", name="ann", exact=True).click()
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Make token").click()
    bearer = {"Authorization": f"Bearer {page.locator('#new-token').inner_text()}"}
    assert page.request.get("/api/v1/me/", headers=bearer).json()["username"] == "ann"
    assert_fits_and_is_accessible(page)

    page.get_by_role("link", name="Your data").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert '"username": "ann"' in download.value.path().read_text()
    assert_fits_and_is_accessible(page)
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Close my account").click()
    expect(page.get_by_text("Your account is closed.")).to_be_visible()
    assert page.request.get("/api/v1/me/", headers=bearer).status == 401


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_the_pages_fit_and_pass_axe(shared_server, regular, visitors, viewport, scheme):
    page = visitors.open(shared_server.url, viewport=viewport, color_scheme=scheme)
    visitors.allow("404.*/nowhere/")
    sign_in(page, "regular")
    for path in ("/rules/", "/ratings/", "/players/regular/", "/account/", "/nowhere/"):
        page.goto(path)
        assert_fits_and_is_accessible(page)


def test_the_theme_follows_the_system_until_it_is_switched(shared_server, visitors):
    page = visitors.open(shared_server.url, color_scheme="dark")
    page.goto("/account/sign-in/")
    dark, light = "rgb(20, 24, 22)", "rgb(246, 243, 236)"
    expect(page.locator("body")).to_have_css("background-color", dark)
    page.get_by_role("button", name="Dark theme", pressed=True).click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)


def test_a_result_reaches_the_open_pages_without_a_reload(shared_server, regular, visitors):
    newcomer = shared_server.player("newcomer")
    pages = [visitors.open(shared_server.url) for _ in range(2)]
    for page, path in zip(pages, ("/players/newcomer/", "/ratings/"), strict=True):
        with page.expect_response(lambda response: response.request.resource_type == "fetch"):
            page.goto(path)  # and its catching up, so that only the stream can bring the news
    expect(pages[0].get_by_text("No finished matches yet")).to_be_visible()

    match = newcomer.post("matches/", preset="standard", opponent="regular")
    actions = f"matches/{match['id']}/actions/"
    for player in (newcomer, regular):
        match = player.post(actions, seq=match["seq"], action="ready")
    regular.post(actions, seq=match["seq"], action="forfeit")

    expect(pages[0].get_by_role("img", name="Rating over 1 match")).to_be_visible()
    expect(pages[1].get_by_role("link", name="newcomer")).to_be_visible()


def test_the_worker_mails_a_link_that_resets_a_forgotten_password(tmp_path, visitors):
    outbox = tmp_path / "outbox"
    with Site(tmp_path / "site", EMAIL_URL=f"filemail:///{outbox}", CRAWFORD_URL="http://localhost") as site:
        site.add_web()
        site.start()
        Client(site.url).post("players/", username="ann", password=PASSWORD, email="ann@example.org")
        page = visitors.open(site.url)
        page.goto("/account/sign-in/")
        page.get_by_role("link", name="Forgotten your password?").click()
        page.get_by_label("E-mail address").fill("ann@example.org")
        page.get_by_role("button", name="Send the link").click()

        def mailed_link():
            letters = "".join(file.read_text() for file in outbox.glob("*"))
            return re.search(r"http://localhost(/account/reset/\S+/)\n", letters)

        link = wait_for(mailed_link, "the e-mail")[1]
        page.goto(link)
        page.get_by_label("New password").fill("golden-point-20")
        page.get_by_role("button", name="Save and sign in").click()
        expect(page.get_by_role("link", name="ann", exact=True)).to_be_visible()
    assert link not in site.logs
    assert "ann@example.org" not in site.logs
