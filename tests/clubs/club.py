"""A club to test with, run through the API as a client would run it."""

from itertools import count

from players.models import Player
from tests.brackets.events import Event
from tests.players.factories import api_as, make_organiser
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.clubs.models import Club as Row

HEADER = "Date,Winner,Loser,Length\n"
_numbers = count(1)


class Club:
    def __init__(self, director=None):
        self.director, self.slug = director or make_organiser(), f"club-{next(_numbers)}"
        self.api, self.path = api_as(self.director), f"/api/v1/clubs/{self.slug}/"
        assert self.api.post("/api/v1/clubs/", {"name": "Anchor", "slug": self.slug}).status_code == 201
        self.row = Row.objects.get(slug=self.slug)

    def __getitem__(self, name):
        return Player.objects.get(memberships__club=self.row, name=name)

    def get(self, path):
        return self.api.get(self.path + path).json()["results"]

    def send(self, rows, route="results/", header=HEADER, **body):
        return self.api.post(self.path + route, {"text": header + rows, **body})

    def bring_in(self, rows, **options):
        """Returns how many were new and how many known."""
        answer = self.send(rows, **options)
        assert answer.status_code == 201, answer.json()
        return answer.json()["counts"]["new"], answer.json()["counts"]["known"]

    def export(self, query=""):
        return self.api.get(f"{self.path}results.csv{query}").content.decode()

    def names(self):
        return [row["name"] for row in self.get("members/")]

    def ratings(self):
        """Best first."""
        rows = self.get("ratings/?limit=1000")
        return [
            (row["name"], round(row["rating"], 6), row["experience"], row["wins"], row["losses"])
            for row in rows
        ]

    def event(self, *who, stages=(), start=True, **settings):
        """Names or players, seeded in that order."""
        event = Event(0, *stages, start=False, owner=self.director, **{"club": self.row, **settings})
        entrants = [Entrant(name=each) if isinstance(each, str) else Entrant(player=each) for each in who]
        joining.enter_many(self.director, event.tournament, entrants)
        if start:
            event.start()
        return event

    def night(self, *who, **settings):
        """A knock-out in which the better seed always wins."""
        event = self.event(*who, **settings)
        event.play_out()
        return event

    def merge(self, record, into, route="merge/"):
        return self.api.post(f"/api/v1/players/{record.username}/{route}", {"into": into.username})

    def undo(self, answer):
        return self.api.post(f"/api/v1/merges/{answer.json()['id']}/undo/")
