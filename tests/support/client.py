"""A client that knows only the public API. It imports nothing of Crawford's."""

import json
import random
from contextlib import contextmanager

import httpx

from tests.support.processes import wait_for

PASSWORD = "a long sample password"
#: It never doubles or resigns, takes every double, and turns down every resignation.
PREFERRED = ("ready", "move", "roll", "take", "name_double", "reject")


class Client:
    """Paths are relative to /api/v1/. `get` and `post` expect success; `http` is there for the rest."""

    def __init__(self, url, seed=1):
        self.http = httpx.Client(base_url=f"{url}/api/v1/", timeout=120, trust_env=False)
        self.random = random.Random(seed)
        self.username = None
        self.token = None
        #: (match id, seq before, seq after, body) for each action that the server accepted.
        self.acknowledged = []

    def get(self, path, **params):
        return _answer(self.http.get(path, params=params or None))

    def post(self, path, **body):
        return _answer(self.http.post(path, json=body))

    def all(self, path):
        """Every page of a list."""
        results = []
        while path:
            page = self.get(path)
            results += page["results"]
            path = page["next"]
        return results

    def register(self, username):
        self.post("players/", username=username, password=PASSWORD)
        return self.sign_in(username)

    def sign_in(self, username, password=PASSWORD):
        self.username = username
        self.token = self.post("tokens/", username=username, password=password)["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"
        return self

    def choose(self, match):
        """The body of a legal action, or None when the match does not wait for this client."""
        action = next((name for name in PREFERRED if name in match["legal_actions"]), None)
        if action is None:
            return None
        body = {"seq": match["seq"], "action": action}
        if action == "move":
            body["play"] = self.random.choice(match["legal_plays"])["play"]
        if action == "name_double":
            body["die"] = self.random.randint(1, 6)
        return body

    def step(self, match_id):
        """Act once if there is something to do, and return the match as it then stands."""
        match = self.get(f"matches/{match_id}/")
        if body := self.choose(match):
            response = self.http.post(f"matches/{match_id}/actions/", json=body)
            if response.status_code != 409:  # someone else acted first; the next step sees what they did
                match = _answer(response)
                self.acknowledged.append((match_id, body["seq"], match["seq"], body))
        return match

    def play_out(self, match_id, timeout=600):
        """Play this client's seat to the end, and return the finished match."""

        def finished():
            match = self.step(match_id)
            return match if match["status"] == "finished" else None

        return wait_for(finished, f"match {match_id} to finish", timeout, interval=0.05)

    def step_all(self):
        """Act once in each of this client's unfinished matches."""
        for match in self.all("me/matches/"):
            self.step(match["id"])

    def play_tournament(self, slug, timeout=800):
        """Play whatever matches come until the event is over, and return its standings."""

        def finished():
            self.step_all()
            return self.get(f"tournaments/{slug}/")["status"] == "finished"

        wait_for(finished, f"{slug} to finish", timeout, interval=0.1)
        return self.all(f"tournaments/{slug}/standings/")

    @contextmanager
    def stream(self, path, last_event_id=None):
        """Yields an iterator of frames: dicts of `data` (parsed) and, where sent, `id` and `event`."""
        headers = {} if last_event_id is None else {"Last-Event-ID": str(last_event_id)}
        with self.http.stream("GET", path, headers=headers) as response:
            assert response.status_code == 200, response.read()
            yield _frames(response.iter_lines())


def _frames(lines):
    frame = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            frame[name] = value
        else:
            if "data" in frame:
                yield frame | {"data": json.loads(frame["data"])}
            frame = {}


def _answer(response):
    assert response.is_success, f"{response.request.url}: {response.status_code} {response.text[:2000]}"
    return response.json() if response.content else None
