"""After any mix of imports, events, corrections, merges, undone merges and claims, all equals a clean replay.

The test keeps its own books, in which a person is the record that they were first entered as.
"""

import random
from collections import Counter, defaultdict
from datetime import date, timedelta

import pytest

from players.models import Player
from tests.clubs.club import Club
from tests.players.factories import api_as, make_user
from tournaments.formats.ratings import Strength, after_match
from tournaments.ratings.models import Change, Rating
from tournaments.ratings.services import replay_all
from tournaments.seasons import services as seasons
from tournaments.seasons.selectors.tables import table

pytestmark = pytest.mark.django_db

POINTS = {"attend": 2, "win": 1, "places": [10, 4]}
LENGTH = 5


class Year:
    def __init__(self, seed):
        self.rng, self.club, self.done = random.Random(seed), Club(), Counter()
        self.season = seasons.create(
            self.club.director, {"name": "Year", "slug": "year", "club": self.club.row, "points": POINTS}
        )
        self.people = [self.newcomer() for _ in range(12)]
        self.into = {}  # of each record that is merged now
        self.merges, self.past, self.finals = [], [], []

    def newcomer(self):
        self.done["people"] += 1
        made = self.club.api.post(f"{self.club.path}members/", {"name": f"Person {self.done['people']}"})
        return Player.objects.get(username=made.json()["username"])

    def now(self, player):
        return self.now(self.into[player]) if player in self.into else player

    def two(self):
        return self.rng.sample([each for each in self.people if each not in self.into], 2)

    def bring_in(self):
        rows = [
            (date(2025, 1, 1) + timedelta(self.rng.randrange(6)), *self.two(), self.rng.choice((3, 7)))
            for _ in range(2)
        ]
        stored = Counter(
            (day, self.now(winner), self.now(loser), length) for day, winner, loser, length in self.past
        )
        rows = [row for row in rows if not stored[row]]
        text = "".join(f"{day},{winner.name},{loser.name},{length}\n" for day, winner, loser, length in rows)
        if rows:
            assert [self.club.bring_in(text) for _ in range(2)] == [(len(rows), 0), (0, len(rows))]
            self.past += rows
        return bool(rows)

    def play(self):
        both = self.two()
        self.finals.append((self.club.night(*both, season=self.season, length=LENGTH), both))
        return True

    def correct(self):
        if self.finals:
            event, both = self.rng.choice(self.finals)
            both.reverse()
            event.correct(event.pairings().get(), self.now(both[0]).name)
        return bool(self.finals)

    def merge(self):
        record, into = self.two()
        if record.user_id:
            return False
        met = [{self.now(one), self.now(other)} for one, other, _length in self.results()]
        answer = self.club.merge(record, into)
        assert answer.status_code == (409 if {record, into} in met else 201)
        if answer.status_code == 201:
            self.merged(record, into, answer)
        return answer.status_code == 201

    def claim(self):
        if (record := self.two()[0]).user_id:
            return False
        user = make_user()
        claim = api_as(user).post(f"/api/v1/players/{record.username}/claim/").json()["id"]
        self.merged(record, user.player, self.club.api.post(f"/api/v1/claims/{claim}/approve/"))
        self.people.append(user.player)
        return True

    def merged(self, record, into, answer):
        self.into[record] = into
        self.merges.append((record, answer))
        self.people.append(self.newcomer())

    def undo(self):
        if not self.merges:
            return False
        record, answer = merge = self.rng.choice(self.merges)
        is_last = self.into[record] not in self.into
        assert self.club.undo(answer).status_code == (200 if is_last else 409)
        if is_last:
            self.merges.remove(merge)
            into = self.into.pop(record)
            self.club.api.post(f"{self.club.path}members/", {"player": into.username})
        return is_last

    def played_here(self):
        return [(*both, LENGTH) for _event, both in self.finals]

    def results(self):
        return [row[1:] for row in sorted(self.past, key=lambda row: row[0])] + self.played_here()

    def replayed(self, results):
        strengths = defaultdict(Strength)
        for winner, loser, length in results:
            winner, loser = self.now(winner).username, self.now(loser).username
            strengths[winner], strengths[loser] = after_match(strengths[winner], strengths[loser], length)
        return {who: pytest.approx(strength.rating) for who, strength in strengths.items()}

    def check(self):
        assert {row["player"]: row["rating"] for row in self.club.get("ratings/")} == self.replayed(
            self.results()
        )
        assert dict(Rating.objects.values_list("player__username", "rating")) == self.replayed(
            self.played_here()
        )
        points = Counter()
        for winner, loser, _length in self.played_here():
            points.update({self.now(winner): 2 + 1 + 10, self.now(loser): 2 + 4})
        assert {row.player: row.points for row in table(self.season)} == points


@pytest.mark.parametrize("seed", range(4))
def test_ratings_and_season_tables_equal_a_clean_replay(seed):
    year = Year(seed)
    steps = [year.bring_in, year.play, year.play, year.correct, year.merge, year.claim, year.undo] * 5
    for step in year.rng.sample(steps, len(steps)):
        year.done[step.__name__] += step()
        year.check()
    assert all(year.done[step.__name__] for step in steps)

    changes = Change.objects.order_by("at", "place", "won").values_list(
        "player", "opponent", "before", "rating"
    )
    before = list(changes)
    assert replay_all() == 0 and list(changes.all()) == before

    text, empty = year.club.export(), Club()
    assert year.club.bring_in(text, header="")[0] == 0
    empty.bring_in(text, header="")
    assert sorted(empty.ratings()) == sorted(year.club.ratings())
