"""Chromium through Playwright. A console error, a page error or a broken policy fails the test."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.client import PASSWORD
from tests.support.programs import find_program

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 60_000
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium():
    program = find_program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


class Visitors:
    """Opens pages, each with cookies of its own, and gathers their errors."""

    def __init__(self, browser):
        self.browser = browser
        self.errors = []
        self._allowed = []
        self._contexts = []

    def open(self, base_url, viewport=DESKTOP, **options):
        """A blank page on which `goto("/")` reaches `base_url`. Options go to `new_context`."""
        context = self.browser.new_context(base_url=base_url, viewport=viewport, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._note)
        context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self._contexts.append(context)
        return context.new_page()

    def allow(self, pattern):
        """Expect errors that match, such as "409" in a test that provokes a stale move."""
        self._allowed.append(re.compile(pattern))

    def _note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def close(self):
        errors = [error for error in self.errors if not any(rule.search(error) for rule in self._allowed)]
        for context in self._contexts:
            context.close()
        assert errors == [], "The browser's console has errors"


def sign_in(page, username, password=PASSWORD, at="/account/sign-in/"):
    """Sign in through the site's form, or the admin's with `at="/admin/login/"`."""
    page.goto(at)
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


def assert_accessible(page):
    """axe-core finds nothing serious or critical."""
    found = [
        f"{violation['id']}: {violation['help']} at {[node['target'] for node in violation['nodes'][:5]]}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in {"serious", "critical"}
    ]
    assert found == [], f"axe-core on {page.url}: {found}"
