"""A whole festival, with results, withdrawals and corrections in any order."""

import os
import random
from contextlib import suppress

import pytest

from tests.brackets.api.test_races import together
from tests.brackets.events import KNOCKOUT
from tests.festivals.weekend import Weekend
from tournaments.brackets.models import Board, Entry, Pairing, Result
from tournaments.brackets.services.entries import joining, leaving, qualifying
from tournaments.brackets.services.lifecycle import advancing
from tournaments.brackets.services.results import corrections, recording
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.scheduling import venue
from tournaments.brackets.services.teams import boards
from tournaments.core.refusals import Refusal
from tournaments.festivals.services import breaks
from tournaments.ratings.models import Result as Rated
from tournaments.ratings.services.ledger import replay_all

FESTIVALS = int(os.environ.get("CRAWFORD_FESTIVALS", "2"))
STEPS = 50
PEOPLE = "ABCDEFGHIJ"
FORMATS = [
    KNOCKOUT,
    {"format": "round_robin"},
    {"format": "double_elimination"},
    {"format": "swiss"},
    {"format": "consolation"},
    {"format": "lives_swiss", "continuous": True},
]


class Simulation:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.weekend = weekend = Weekend(tables=rng.choice([2, 4, None]))
        self.owner = weekend.owner

        def event(name, field, *stages, **settings):
            return weekend.event(name, field, *stages, priority=rng.randrange(3), seed=f"s{seed}", **settings)

        def sides(count):
            people = rng.sample(PEOPLE, 2 * count)
            return [people[start : start + 2] for start in range(0, len(people), 2)]

        event("Main", rng.sample(PEOPLE, 5), FORMATS[(seed + 2) % 6])
        event("Doubles", sides(3), FORMATS[(seed + 4) % 6], sides="pair")
        event("Teams", sides(3), FORMATS[seed % 6], sides="team", boards=2)
        self.blitz = event("Blitz", rng.sample(PEOPLE, 8), {"format": "qualifier", "size": 4}, KNOCKOUT)
        self.pairings = Pairing.objects.published().filter(tournament__festival=weekend.festival)
        self.boards = Board.objects.filter(pairing__in=self.pairings)

    def any_of(self, rows):
        return self.rng.choice(list(rows) or [None])

    def result(self):
        """Only a match that has been called is played, so one that is never called stops the festival."""
        row = self.any_of(
            [*self.pairings.open().exclude(table=None), *self.boards.undecided().exclude(table=None)]
        )
        if isinstance(row, Board):
            boards.record(self.owner, row.pairing, row.number, self.outcome(row))
        elif row:
            recording.record(self.owner, row, self.outcome(row))
        return row

    def outcome(self, row, annulled=0.0):
        if self.rng.random() < annulled:
            return Outcome(Result.Kind.ANNULLED)
        return Outcome(Result.Kind.PLAYED, self.rng.choice(row.entry_ids))

    def correct(self):
        if row := self.any_of(self.pairings.exclude(result=None)):
            outcome = self.outcome(row, annulled=0.3)
            corrections.correct(
                self.owner, row, outcome, "Slip.", corrections.preview(self.owner, row, outcome).token
            )

    def correct_board(self):
        if row := self.any_of(self.boards.exclude(decided_at=None)):
            asked = (self.owner, row.pairing, row.number, self.outcome(row, annulled=0.3))
            boards.correct(*asked, "Slip.", boards.preview(*asked).token)

    def withdraw(self):
        entry = self.any_of(Entry.objects.filter(tournament__festival=self.weekend.festival))
        (leaving.rejoin if entry.is_out else leaving.withdraw)(self.owner, entry)

    def enter(self):
        entrant = joining.Entrant(
            self.weekend[self.rng.choice(PEOPLE)], bought_round=self.rng.choice([None, None, 2])
        )
        joining.enter(self.owner, self.blitz.tournament, entrant)

    def move(self):
        if row := self.any_of(self.pairings.open()):
            venue.set_table(self.owner, row, self.rng.choice([1, 2, None]))

    def pause(self):
        breaks.hold(self.owner, self.weekend.festival)
        self.result()
        self.catch_up()
        breaks.resume(self.owner, self.weekend.festival)

    def close_entries(self):
        qualifying.close_entries(self.owner, self.blitz.tournament)

    def catch_up(self):
        if event := self.any_of(self.weekend.festival.events.exclude(advance_due=None)):
            advancing.advance(event.pk)

    def step(self):
        weights = {
            self.result: 14,
            self.catch_up: 12,
            self.correct: 3,
            self.correct_board: 2,
            self.withdraw: 2,
            self.enter: 3,
            self.move: 1,
            self.pause: 0.5,
            self.close_entries: 0.5,
        }
        with suppress(Refusal):
            self.rng.choices(list(weights), list(weights.values()))[0]()


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(FESTIVALS))
def test_no_table_or_person_is_booked_twice_and_every_event_ends(seed):
    festival = Simulation(seed)
    weekend = festival.weekend
    for _ in range(STEPS):
        festival.step()
        weekend.assert_nobody_is_booked_twice()
    with suppress(Refusal):
        festival.close_entries()
    while True:
        weekend.settle()
        weekend.assert_nobody_is_booked_twice()
        if not festival.result():
            break
    assert set(weekend.festival.events.values_list("status", flat=True)) == {"finished"}
    played = festival.boards.filter(winner__isnull=False, walkover=False)
    rated = Rated.objects.filter(key__startswith="board:", withdrawn_at=None)
    assert sorted(rated.values_list("key", "winner")) == sorted(
        (f"board:{b.pk}", b.winning_player.pk) for b in played
    )
    assert replay_all() == 0


@pytest.mark.django_db(transaction=True)
def test_two_directors_and_their_workers_at_once():
    """The suite runs this on PostgreSQL too, where a deadlock or a lost lock would show."""
    weekend = Weekend(tables=3)
    events = [weekend.event(name, field) for name, field in (("One", "ABCDEFGH"), ("Two", "AIJKLMNB"))]

    def direct(event):
        def work():
            if pairing := event.pairings().open().exclude(table=None).first():
                recording.enter(weekend.owner, pairing, min(pairing.entry_ids))
            advancing.advance(event.tournament.pk)

        return work

    def move():
        if pairing := events[1].pairings().open().last():
            with suppress(Refusal):
                venue.set_table(weekend.owner, pairing, 1)

    for _ in range(20):
        if not weekend.seated():
            break
        together(*map(direct, events), move)
        weekend.assert_nobody_is_booked_twice()
    weekend.settle()
    assert [event.status for event in events] == ["finished", "finished"]
