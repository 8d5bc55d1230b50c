"""An event to test with, run through the services as the admin and the API would run it."""

import re
from contextlib import contextmanager
from itertools import count

import pytest
from django.apps import apps

from players.models import Player
from tests.players.factories import make_organiser, make_player
from tournaments.brackets.models import AuditRecord, Entry, Note, Pairing, Result
from tournaments.brackets.selectors.pairings import pairings
from tournaments.brackets.selectors.standings import standings
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import advancing, running, setup
from tournaments.brackets.services.results import corrections, recording
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.teams import boards
from tournaments.matches.models import Match
from tournaments.ratings.models import Rating

_numbers = count(1)

KNOCKOUT = {"format": "single_elimination"}


class Event:
    """Its entries are P1, P2... and, unless a stage says otherwise, seeded in that order.

    Entries and pairings are looked up by name and by fixture key: `event["P3"]`, `event.pairing("M1-2")`.
    """

    def __init__(self, players, *stages, accounts=False, start=True, owner=None, **settings):
        self.owner = owner or make_organiser()
        settings = {"name": "Club night", "slug": f"event-{next(_numbers)}", "play": "board", **settings}
        specs = [{"seeding": "manual", **stage} for stage in stages or [KNOCKOUT]]
        self.tournament = setup.create(self.owner, settings, specs)
        self.accounts = accounts or settings["play"] == "hosted"
        joining.enter_many(self.owner, self.tournament, [self.entrant(f"P{n + 1}") for n in range(players)])
        if start:
            self.start()

    def entrant(self, name):
        return Entrant(player=make_player(name=name)) if self.accounts else Entrant(name=name)

    def __getitem__(self, name):
        return self.tournament.entries.select_related("player__user").filter(player__name=name).last()

    def user(self, name):
        return self[name].player.user

    def start(self):
        running.start(self.owner, self.tournament)
        self.advance()

    def advance(self):
        advancing.advance(self.tournament.pk)
        self.tournament.refresh_from_db()

    def enter(self, name, undo=()):
        entry = joining.enter(self.owner, self.tournament, self.entrant(name), undo)
        self.advance()
        return entry

    @property
    def status(self):
        self.tournament.refresh_from_db()
        return self.tournament.status

    def pairings(self):
        return pairings(self.tournament, drafts=True)

    def pairing(self, key, stage=1):
        return self.pairings().get(key=key, stage__number=stage)

    def open(self):
        return list(self.pairings().open())

    def pairing_of(self, name):
        """The first that they can play now."""
        return next(pairing for pairing in self.open() if name in names(pairing))

    def win(self, *winners, score=None):
        for name in winners:
            pairing = self.pairing_of(name)
            recording.enter(self.owner, pairing, self[name].pk, score)
            self.advance()
        return self.pairings().get(pk=pairing.pk)

    def play_round(self, choose=None):
        """By default the better seed wins."""
        for pairing in self.open():
            winner = (choose or better_seed)(pairing)
            if not pairing.is_encounter:
                recording.enter(self.owner, pairing, winner)
            for number in list(pairing.boards.undecided().values_list("number", flat=True)):
                boards.record(self.owner, pairing, number, Outcome(Result.Kind.PLAYED, winner))
        self.advance()

    def play_out(self, choose=None):
        while self.open():
            self.play_round(choose)

    def correct(self, pairing, winner, **options):
        """Preview and confirm. With no winner, the match is to be played again."""
        outcome = Outcome(Result.Kind.PLAYED, self[winner].pk) if winner else Outcome(Result.Kind.ANNULLED)
        preview = corrections.preview(self.owner, pairing, outcome, **options)
        corrections.correct(self.owner, pairing, outcome, "Wrong slip.", preview.token, **options)
        self.advance()
        return preview

    def table(self):
        rows = standings(self.tournament)
        return [(row.standing.rank, row.entry.name, row.standing.wins, row.standing.losses) for row in rows]

    def ratings(self):
        """Rating and experience by name, for those who have a rated match."""
        rated = Rating.objects.filter(player__entries__tournament=self.tournament, experience__gt=0)
        return {row.player.name: (round(row.rating, 6), row.experience) for row in rated}

    def sheet(self):
        """Everything that the draw shows, in a form that two events can be compared by."""
        return [
            (
                each.stage.number,
                each.key,
                each.status,
                names(each),
                each.winner and each.winner.name,
                each.score,
            )
            for each in self.pairings()
        ]


def names(pairing: Pairing):
    return tuple(entry and entry.name for entry in (pairing.entry0, pairing.entry1))


@contextmanager
def refused(kind, saying):
    """The block is refused with these words, and leaves every event as it was."""
    before = _everything()
    with pytest.raises(kind, match=saying):
        yield
    assert _everything() == before


def _everything():
    models = [*apps.get_app_config("brackets").get_models(), Match, Rating, Player]
    return [list(model.objects.order_by("pk").values()) for model in models]


def better_seed(pairing):
    return min(pairing.entry_ids)


def unmarked_names():
    """Sentences on record that would still name an entrant if every account were closed."""
    entrants = set(Entry.objects.values_list("player__name", flat=True))
    found = []
    for row in (*AuditRecord.objects.all(), *Note.objects.all()):
        unnamed = row.in_words(players={})
        found += [row.text for name in entrants if re.search(rf"\b{re.escape(name)}\b", unnamed)]
    return found
