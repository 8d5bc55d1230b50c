"""A festival, and pairs and teams, to test with."""

from itertools import count

from tests.brackets.events import Event
from tests.players.factories import make_organiser, make_player
from tournaments.brackets.models import Board, Pairing, Result
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import advancing
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.teams import boards
from tournaments.festivals.services import setup

_numbers = count(1)


class Weekend:
    """Its people are made as they are named, and have accounts."""

    def __init__(self, tables=None):
        self.owner = make_organiser()
        self.festival = setup.create(
            self.owner, {"name": "Open", "slug": f"open-{next(_numbers)}", "tables": tables}
        )
        self.people = {}

    def __getitem__(self, name):
        if name not in self.people:
            self.people[name] = make_player(name=name)
        return self.people[name]

    def entrant(self, who):
        """A name, or several for a pair or a team."""
        if isinstance(who, str):
            return Entrant(player=self[who])
        return Entrant(name="+".join(who), members=[self.entrant(name) for name in who])

    def event(self, name, field, *stages, start=True, **settings):
        event = Event(
            0, *stages, start=False, owner=self.owner, name=name, **{"festival": self.festival, **settings}
        )
        joining.enter_many(self.owner, event.tournament, [self.entrant(who) for who in field])
        if start:
            event.start()
        return event

    def settle(self):
        while behind := list(self.festival.events.exclude(advance_due=None).values_list("pk", flat=True)):
            advancing.advance(behind[0])

    def seated(self):
        """Each table in use with its people, read from the rows and by none of the product's selectors."""
        pairings = Pairing.objects.open().filter(tournament__festival=self.festival).exclude(table=None)
        found = [
            (each.table, [person.name for entry in each.entries for person in entry.player.people])
            for each in pairings.select_related("entry0__player", "entry1__player")
        ]
        in_play = Board.objects.filter(pairing__tournament__festival=self.festival, decided_at=None)
        for board in in_play.exclude(table=None).select_related("player0", "player1"):
            found.append((board.table, [board.player0.name, board.player1.name]))
        return sorted(found)

    def assert_nobody_is_booked_twice(self):
        seated = self.seated()
        tables, people = [table for table, _ in seated], [name for _, names in seated for name in names]
        assert len(set(tables)) == len(tables), seated
        assert len(set(people)) == len(people), seated


def teams(names, *stages, size=None, **settings):
    """Team A has the members A1, A2..., who have accounts."""
    event = Event(0, *stages, start=False, sides="team", **settings)
    for name in names:
        members = [
            Entrant(player=make_player(name=f"{name}{n + 1}")) for n in range(size or event.tournament.boards)
        ]
        joining.enter(event.owner, event.tournament, Entrant(name=name, members=members))
    event.start()
    return event


def won_by(event, name):
    return Outcome(Result.Kind.PLAYED, event[name].pk)


def play(event, between, winners):
    """`winners` names the team that wins each board still to be played."""
    pairing = next(each for each in event.open() if {entry.name for entry in each.entries} == set(between))
    for name in winners:
        boards.record(event.owner, pairing, pairing.boards.undecided()[0].number, won_by(event, name))
    event.advance()
    return event.pairings().get(pk=pairing.pk)
