"""Sets events up on a running site in one step, and opens browsers whose people are signed in."""

import json
import re

from tests.support.browser import PHONE

_PRELUDE = """
import json
from django.test import Client
from players.models import User
from tests.brackets.events import Entrant, Event, joining
from tests.players.factories import make_organiser, make_user

director = make_organiser("director")
"""
_SESSIONS = """
sessions = {}
for user in User.objects.all():
    (client := Client()).force_login(user)
    sessions[user.username] = [(cookie.key, cookie.value) for cookie in client.cookies.values()]
print(json.dumps(sessions))
"""


def stage(server, script):
    """Run `script`, which has `Event` and a `director`, and return everyone's cookies by username."""
    return json.loads(server.shell(_PRELUDE + script + _SESSIONS))


class People:
    def __init__(self, server, visitors, sessions):
        self.server, self.visitors, self.sessions = server, visitors, sessions

    def open(self, username, path, viewport=PHONE, **options):
        """Without a username, a watcher."""
        page = self.visitors.open(self.server.url, viewport, has_touch=True, **options)
        cookies = self.sessions[username] if username else []
        page.context.add_cookies(
            [{"name": name, "value": value, "url": self.server.url} for name, value in cookies]
        )
        page.goto(path)
        return page


def middle_of(button):
    button.tap(trial=True)
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(button):
    """The second tap comes when the server has acted on the first, and the browser has not yet heard."""
    page, sent = button.page, []

    def lose_the_first_answer(route):
        if route.request.method != "POST":
            if route.request.resource_type == "fetch" and len(sent) < 2:
                route.fulfill(status=204)  # or the live page would hear, and take the button away
            else:
                route.fallback()
        elif sent:
            sent.append(route.request.post_data)
            route.fallback()
        else:
            assert route.fetch(max_redirects=0).status == 302
            sent.append(route.request.post_data)
            page.touchscreen.tap(*middle)
            route.abort("aborted")

    page.route("**/*", lose_the_first_answer)
    middle = middle_of(button)
    with page.expect_event("load"):
        page.touchscreen.tap(*middle)
    page.unroute("**/*")
    first, second = (re.sub(r"WebKitFormBoundary\w+", "", each) for each in sent)  # it is new each time
    assert first == second
