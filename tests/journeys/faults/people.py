"""Players and an organiser, each a thread that uses only the API and keeps trying through every fault."""

import itertools
import threading
from collections import Counter

import httpx

#: The clock in seconds, for a 1-point match. A player who cannot move for both together loses.
DELAY, RESERVE = 8, 4
PRESET = "clocked"
BOTS = 2
EVENTS_AT_ONCE = 2
STAGES = (
    {"format": "swiss", "rounds": 3},
    {"format": "single_elimination"},
    {"format": "round_robin"},
    {"format": "consolation"},
    {"format": "double_elimination"},
    {"format": "lives_swiss", "lives": 2},
)


class Stopped(Exception):
    """The run is over."""


class Person(threading.Thread):
    #: Seconds between one look at the site and the next.
    pause = 0.2

    def __init__(self, client, urls):
        super().__init__(name=client.username, daemon=True)
        self.client = client
        self.urls = list(urls)
        self.stopping = threading.Event()
        #: How often each HTTP status came back. 0 stands for no answer.
        self.statuses = Counter()
        self.error = None

    def look(self):
        raise NotImplementedError

    def run(self):
        try:
            while not self.stopping.wait(self.pause):
                self.look()
        except Stopped:
            pass
        except Exception as error:
            self.error = error

    def send(self, path, body=None, on_doubt=None):
        """Send the very same request, to each web process in turn, until one gives a definite answer."""
        while True:
            self.urls.append(url := self.urls.pop(0))
            try:
                response = self.client.http.request(
                    "GET" if body is None else "POST", f"{url}/api/v1/{path}", json=body
                )
            except httpx.TransportError:
                response = None
            self.statuses[response.status_code if response else 0] += 1
            if response and not response.is_server_error:
                return response
            if on_doubt:
                on_doubt()
            if self.stopping.wait(0.05):
                raise Stopped


class Player(Person):
    def __init__(self, client, urls):
        super().__init__(client, urls)
        #: (match id, the events of the answer) for each action that was accepted.
        self.acknowledged = []
        #: (match id, seat, seq) for each action that was sent and got no answer. It may have been applied.
        self.in_doubt = set()

    def look(self):
        for match in self.send("me/matches/").raise_for_status().json()["results"]:
            if body := self.client.choose(match):
                self._act(match, body)

    def _act(self, match, body):
        sent = (match["id"], match["seats"][0], match["seq"])
        response = self.send(f"matches/{match['id']}/actions/", body, lambda: self.in_doubt.add(sent))
        if response.status_code != 409:
            self.acknowledged.append((match["id"], response.raise_for_status().json()["events"]))


class Organiser(Person):
    """Starts events so that some are always under way, and changes none that has started."""

    pause = 0.5

    def __init__(self, client, urls, usernames, webhook):
        super().__init__(client, urls)
        self.webhook = webhook
        #: The pairings whose correction was previewed, which logs it and then rolls back.
        self.previewed = set()
        self.usernames = usernames
        self.wants_more = True
        self.all_finished = threading.Event()
        self._numbered = enumerate(itertools.cycle(STAGES), 1)

    def look(self):
        events = self.send("tournaments/?status=running").raise_for_status().json()["results"]
        if running := len(events):
            self._preview_a_correction(events[0]["slug"])
        if self.wants_more:
            for _ in range(EVENTS_AT_ONCE - running):
                self._start(*next(self._numbered))
        elif not running:
            self.all_finished.set()

    def _preview_a_correction(self, slug):
        decided = (
            self.send(f"tournaments/{slug}/pairings/?status=finished").raise_for_status().json()["results"]
        )
        if pairing := next((each for each in decided if each["id"] not in self.previewed), None):
            [loser] = set(pairing["entries"]) - {pairing["winner"]}
            self.send(f"pairings/{pairing['id']}/correction/preview/", {"winner": loser}).raise_for_status()
            self.previewed.add(pairing["id"])

    def _start(self, number, stage):
        slug = f"open-{number}"
        settings = {"name": f"Open {number}", "slug": slug, "preset": PRESET, "play": "hosted"}
        self._post("tournaments/", settings | {"stages": [stage]})
        self._post(f"tournaments/{slug}/webhooks/", {"url": f"{self.webhook}/{slug}"})
        for entrant in [{"player": name} for name in self.usernames] + [{"bot": "easy"}] * BOTS:
            self._post(f"tournaments/{slug}/entries/", entrant)
        self._post(f"tournaments/{slug}/start/", {})

    def _post(self, path, body):
        """A request that had to be repeated may be refused for having been done already."""
        repeated = threading.Event()
        response = self.send(path, body, repeated.set)
        assert response.is_success or repeated.is_set(), response.text
