"""Whatever a director does, in whatever order, the rows agree with the facts and the event can end."""

import random
from contextlib import suppress

import pytest

from tests.brackets.events import KNOCKOUT, Event, unmarked_names
from tournaments.brackets.models import Pairing, Result
from tournaments.brackets.selectors.stages import sheet_of
from tournaments.brackets.services.draws import drafting
from tournaments.brackets.services.entries import amending, joining, leaving
from tournaments.brackets.services.results import corrections, recording
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.scheduling import venue
from tournaments.core.refusals import Refusal
from tournaments.formats.resolve import resolve
from tournaments.matches.models import Match
from tournaments.matches.services import playing
from tournaments.ratings.selectors import standing_results

pytestmark = pytest.mark.django_db

STAGES = [
    [{"format": "double_elimination"}],
    [{"format": "consolation", "last_chance": True, "third_place": True}],
    [{"format": "round_robin", "groups": 2, "by_rounds": True, "advance": 2}, KNOCKOUT],
    [{"format": "swiss", "rounds": 2, "advance": 3}, {"format": "round_robin", "advance": 2}, KNOCKOUT],
    [{"format": "lives_swiss", "advance": 3}, {"format": "swiss"}],
    [{"format": "lives_swiss", "continuous": True}],
]


class Director:
    def __init__(self, event, rng):
        self.event, self.rng, self.owner = event, rng, event.owner

    def act(self):
        def any_entry():
            return self.rng.choice(list(event.tournament.entries.all()))

        event, owner = self.event, self.owner
        steps = [
            *[self.enter_result] * 8,
            *[self.correct] * 3,
            *[self.publish] * 2,
            self.begin,
            lambda: recording.no_show(owner, self.any_open()),
            lambda: venue.switch_play(owner, self.any_open(), self.rng.choice(["hosted", "board"])),
            lambda: leaving.withdraw(owner, any_entry()),
            lambda: leaving.rejoin(
                owner, event.tournament.entries.exclude(status="entered").last() or any_entry()
            ),
            lambda: joining.enter(owner, event.tournament, event.entrant("Late")),
            lambda: joining.re_enter(owner, any_entry()),
            lambda: amending.substitute(owner, any_entry(), event.entrant("Sub")),
            lambda: amending.choose_last_chance(owner, any_entry()),
            lambda: drafting.swap(owner, any_entry(), any_entry()),
        ]
        with suppress(Refusal):
            self.rng.choice(steps)()

    def any_of(self, pairings):
        if not pairings:
            raise Refusal("There is none to choose.")
        return self.rng.choice(list(pairings))

    def any_open(self):
        return self.any_of(self.event.open())

    def publish(self):
        drafting.publish(self.owner, self.event.tournament)

    def enter_result(self):
        pairing = self.any_open()
        recording.enter(self.owner, pairing, self.rng.choice(pairing.entry_ids))

    def begin(self):
        pairing = self.any_open()
        if pairing.match is None:
            venue.begin(self.owner, pairing)
        for entry in pairing.entries if pairing.match else ():
            playing.ready(pairing.match_id, entry.player)

    def correct(self):
        pairing = self.any_of(self.event.pairings().exclude(result=None))
        winner = self.rng.choice([*pairing.entry_ids, None])
        outcome = Outcome(Result.Kind.PLAYED if winner else Result.Kind.ANNULLED, winner)
        preview = corrections.preview(self.owner, pairing, outcome)
        try:
            assert corrections.correct(self.owner, pairing, outcome, "Slip.", preview.token) == preview
        except Refusal as refusal:
            pytest.fail(f"A fresh preview was refused: {refusal}")


def assert_consistent(event):
    rows = list(event.pairings().select_related("result"))
    for stage in event.tournament.stages.all():
        derived = {
            key: (each.status, each.entries, each.winner)
            for key, each in resolve(sheet_of(stage).facts).items()
        }
        stored = {
            row.key: (row.status.replace("playing", "ready"), row.entry_ids, row.winner_id)
            for row in rows
            if row.stage_id == stage.pk
        }
        assert stored == derived
    assert all(set(row.result.entry_ids) == set(row.entry_ids) for row in rows if row.result)
    assert not any(entry.is_out for row in rows if row.is_open for entry in row.entries)
    hosted = {row.match_id for row in rows if row.is_open and row.play == "hosted"}
    assert hosted == set(Match.objects.exclude(status="finished").values_list("pk", flat=True))
    rated = {f"pairing:{row.pk}" for row in rows if row.result and row.result.kind == "played"}
    assert rated == set(standing_results().values_list("key", flat=True))
    assert (event.status == "finished") != any(
        row.is_open or row.release == Pairing.Release.DRAFT for row in rows
    )


@pytest.mark.parametrize("seed", range(len(STAGES)))
def test_no_sequence_of_changes_breaks_or_stalls_an_event(seed):
    rng = random.Random(seed)
    settings = {"play": rng.choice(["hosted", "board"]), "auto_publish": rng.random() < 0.7}
    event = Event(rng.randint(5, 6), *STAGES[seed], accounts=True, **settings)
    director = Director(event, rng)
    for _ in range(45):
        director.act()
        if rng.random() < 0.6:  # the worker is sometimes behind
            event.advance()
            assert_consistent(event)
    event.advance()
    while event.status != "finished":
        with suppress(Refusal):
            director.publish()
        event.play_round()
        assert_consistent(event)
    assert len(event.table()) == len(set(event.tournament.stages.first().seats) - {None})
    assert unmarked_names() == []
