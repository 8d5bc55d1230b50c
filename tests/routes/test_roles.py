"""Holds the whole site to tables/: every route is in one, and answers each role as it says."""

import json
import re
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.http import QueryDict
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.views.generic import RedirectView

from tests.brackets.events import unmarked_names
from tests.routes.world import PRIVATE_DOMAIN, World
from tournaments.core.refusals import Refusal
from tournaments.server.streams import routes as streams

ROLES = ("anonymous", "guest", "stranger", "player", "assistant", "rival", "organiser", "superuser")
SIGN_IN_PAGES = ("/account/sign-in/", "/account/sign-up/", "/admin/login/")


class Row(NamedTuple):
    method: str
    path: str
    statuses: tuple[str, ...]
    body: str
    subject: str

    @property
    def part(self):
        return next((part for part in ("api", "admin") if self.path.startswith(f"/{part}/")), "pages")


def read_table(file):
    rows = []
    for line in file.read_text().splitlines():
        if line and not line.startswith("#"):
            *statuses, method, rest = line.split(maxsplit=len(ROLES) + 1)
            path, _, body = rest.partition(" ")
            rows.append(Row(method, path, tuple(statuses), body.strip(), file.stem))
    return rows


TABLE = [row for file in sorted(Path(__file__).with_name("tables").glob("*.txt")) for row in read_table(file)]


def site_routes(patterns=None, prefix=""):
    """(route, method) for all that the site serves. A plain function must be listed with GET."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from site_routes(pattern.url_patterns, route)
            continue
        view = getattr(pattern.callback, "view_class", RedirectView)
        for method in ("get",) if view is RedirectView else ("get", "post", "put", "patch", "delete"):
            is_alias = method == "put" and not route.startswith("api/")  # Django's forms take PUT as POST
            if hasattr(view, method) and method in view.http_method_names and not is_alias:
                yield route, method.upper()


def missing_from(table):
    listed = set()
    for row in table:
        path = re.sub("<[^>]+>", "1", row.path).partition("?")[0]
        stream = streams.find(path)
        listed.add((stream[0].path if stream else resolve(path).route, row.method))
    return {*site_routes(), *((stream.path, "GET") for stream in streams.ROUTES)} - listed


def test_every_route_is_in_the_table():
    assert missing_from(TABLE) == set(), "Add these to a file in tests/routes/tables/"


def test_a_route_that_is_left_out_is_noticed():
    without = [row for row in TABLE if not row.path.endswith(("/disqualify/", "/ratings/stream/"))]
    assert {method for _, method in missing_from(without) - missing_from(TABLE)} == {"POST", "GET"}


class Caller:
    """One role: with a token at the API, and with a session everywhere else."""

    def __init__(self, world, role):
        self.world, self.role, self.browser = world, role, Client()
        self.session = {}
        if user := world.users[role]:
            self.browser.force_login(user)
            self.session = {settings.SESSION_COOKIE_NAME: self.browser.session.session_key}

    def status(self, row):
        path = self.world.fill(row.path)
        if stream := streams.find(path):
            return self._stream_status(*stream)
        with transaction.atomic():
            response = self._send(row, path)
            content = response.getvalue().decode(errors="replace")
            if row.method != "GET" and self.role == "organiser":
                assert unmarked_names() == []
            transaction.set_rollback(True)
        if self._leaks(content):
            return "leak"
        if response.status_code == 302 and response.url.startswith(SIGN_IN_PAGES):
            return "in"
        return "no" if self._was_refused(response) else str(response.status_code)

    def _stream_status(self, route, name):
        """Streams are served ahead of Django."""
        cookies = "; ".join(f"{key}={value}" for key, value in self.session.items())
        try:
            route.follow(streams.Asked(name, QueryDict(), "", cookies=cookies))
        except Refusal as refusal:
            return str(refusal.status)
        return "200"

    def _send(self, row, path):
        body = json.loads(self.world.fill(row.body) or "{}")
        if has_file := "file" in body:
            body["file"] = SimpleUploadedFile("match.mat", self.world.mat)
        if row.part == "api":
            client = self.world.api[self.role]
            client.cookies = SimpleCookie()
            options = {"format": "multipart"} if has_file else {}
            return getattr(client, row.method.lower())(path, body, **options)
        self.browser.cookies = SimpleCookie(self.session)
        return getattr(self.browser, row.method.lower())(path, body)

    def _was_refused(self, response):
        """The desk answers a refused button with a redirect and an error message."""
        messages = getattr(response.wsgi_request, "_messages", None)
        return response.status_code == 302 and any(each.level_tag == "error" for each in messages or ())

    def _leaks(self, content):
        owners = set(re.findall(rf"(\w+)@{PRIVATE_DOMAIN}", content)) - {self.role}
        return (owners and self.role != "superuser") or any(
            secret in content for secret in self.world.secrets
        )


@pytest.mark.parametrize("subject", sorted({row.subject for row in TABLE}))
def test_each_role_gets_its_status_and_nothing_private(db, subject):
    world = World()
    callers = [Caller(world, role) for role in ROLES]
    wrong = []
    for row in (row for row in TABLE if row.subject == subject):
        found = tuple(caller.status(row) for caller in callers)
        if found != row.statuses:
            wrong.append(
                f"{row.method} {row.path}\n  table {' '.join(row.statuses)}\n  found {' '.join(found)}"
            )
    assert not wrong, "\n".join(wrong)
