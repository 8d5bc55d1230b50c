"""All that the pages show of one event, read in a number of queries that does not grow with its field."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.functional import cached_property

from tournaments.brackets.models import Board, Entry, Pairing, Sides, Stage, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.people import people_of
from tournaments.brackets.selectors.stages import public_stages
from tournaments.brackets.selectors.standings import Line, lines_of
from tournaments.brackets.selectors.waits import waits_in_words
from tournaments.core.folding import fold
from tournaments.forecasts.services.odds import Odds
from tournaments.forecasts.services.odds import current as current_odds
from tournaments.formats import prospects
from tournaments.formats import stage as pure
from tournaments.formats.chain import overall
from tournaments.formats.fixtures import Section
from tournaments.formats.names import round_names
from tournaments.formats.places import Placing, places
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Settings
from tournaments.formats.standings import Standing
from tournaments.public.display.cards import Card, Stored, deal

MOST_WITH_ODDS = 256
LONGEST_SEARCH = 100


@dataclass(eq=False)
class Drawn:
    """A published stage."""

    row: Stage
    facts: pure.Stage
    pairings: Mapping[str, pure.Pairing]
    cards: Mapping[str, Card]

    @property
    def settings(self) -> Settings:
        return self.facts.settings

    @cached_property
    def round_names(self) -> dict[tuple[Section, int], str]:
        return round_names(self.facts, self.pairings)


class Event:
    """Shared between requests, so nothing here is about one visitor and nothing changes it."""

    def __init__(self, tournament: Tournament, mean_pr: Mapping[int, float]) -> None:
        self.tournament = tournament
        self.mean_pr = mean_pr
        public = public_stages(tournament)
        stored: dict[int, dict[str, Stored]] = defaultdict(dict)
        rows = Pairing.objects.filter(tournament=tournament).published().values_list(*Stored._fields)
        made = list(map(Stored._make, rows))
        why = waits_in_words({row.id: row.wait for row in made if row.wait and row.status in Pairing.OPEN})
        for row in made:
            stored[row.stage_id][row.key] = row._replace(wait=why.get(row.id)) if row.wait else row
        # Read after the stages, so that every seat has its entry.
        self.entries = {entry.pk: entry for entry in tournament.entries.select_related("player")}
        self.people = people_of(self.entries.values()) if tournament.sides != Sides.SINGLE else {}
        self.stages: list[Drawn] = []
        for stage, facts in public:
            pairings = resolve(facts)
            cards = deal(pairings, stored[stage.pk], self.entries, Schedule.from_json(stage.schedule))
            self.stages.append(Drawn(stage, facts, pairings, cards))

    @cached_property
    def field(self) -> list[Entry]:
        """Those who have a place, or who had one in the draw."""
        drawn = {seat for stage in self.tournament.stages.all() if stage.is_public for seat in stage.seats}
        return [e for e in self.entries.values() if e.status == Entry.Status.ENTERED or e.pk in drawn]

    @cached_property
    def waiting_list(self) -> list[Entry]:
        waiting = (entry for entry in self.entries.values() if entry.status == Entry.Status.WAITING)
        return sorted(waiting, key=lambda entry: entry.entered_at)

    @cached_property
    def cards(self) -> list[Card]:
        return [card for stage in self.stages for card in stage.cards.values()]

    @cached_property
    def open_cards(self) -> list[Card]:
        """By table, then those that have none."""
        found = (card for card in self.cards if card.is_open)
        return sorted(found, key=lambda card: (card.stored.table is None, card.stored.table or 0))

    @cached_property
    def odds(self) -> Odds:
        """For the pages that show them in passing, which a very large field's would slow."""
        is_running = self.tournament.status == Tournament.Status.RUNNING and self.stages
        is_shown = is_running and self.tournament.show_odds and len(self.entries) <= MOST_WITH_ODDS
        return current_odds(self.tournament) if is_shown else Odds({})

    @cached_property
    def open_boards(self) -> list[Board]:
        """Those of a team event that are at a table."""
        if self.tournament.sides != Sides.TEAM:
            return []
        boards = Board.objects.undecided().filter(pairing__tournament=self.tournament, table__isnull=False)
        return list(
            boards.select_related("player0", "player1", "entry0__player", "entry1__player").order_by("table")
        )

    @cached_property
    def has_records(self) -> bool:
        return any(card.stored.match_id and card.pairing.loser and not card.remark for card in self.cards)

    @cached_property
    def standings(self) -> list[Line]:
        """From the stages already read, so that a page's table agrees with its bracket."""
        rows = overall([stage.facts for stage in self.stages], self.mean_pr)
        return lines_of(rows, self.entries, self.mean_pr)

    @cached_property
    def standings_by_entry(self) -> dict[int, Standing]:
        return {line.entry.pk: line.standing for line in self.standings}

    @cached_property
    def entries_by_account(self) -> dict[int | None, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries.values():
            for person in self.people.get(entry.pk, [entry.player]):
                found[person.user_id].append(entry)
        return dict(found)

    @cached_property
    def places(self) -> list[Placing]:
        return places([stage.facts for stage in self.stages], self.mean_pr)

    @cached_property
    def cards_by_entry(self) -> dict[int, list[Card]]:
        found: dict[int, list[Card]] = {entry: [] for entry in self.entries}
        for card in self.cards:
            for line in card.lines:
                if line.entry:
                    found[line.entry.pk].append(card)
        return found

    def is_knocked_out(self, entry: Entry) -> bool:
        return prospects.is_knocked_out(self.stages[-1].facts, self._latest_pairings(entry), entry.pk)

    def is_out_of_title(self, entry: Entry) -> bool:
        return prospects.is_out_of_title(self.stages[-1].facts, self._latest_pairings(entry), entry.pk)

    def _latest_pairings(self, entry: Entry) -> list[pure.Pairing]:
        stage = self.stages[-1].row
        return [card.pairing for card in self.cards_by_entry[entry.pk] if card.stored.stage_id == stage.pk]

    def _names_in(self, entry: Entry) -> str:
        return " ".join([entry.label, *map(str, self.people.get(entry.pk, ()))])

    def search(self, text: str) -> list[Entry]:
        """Entries whose name holds every word, whatever the case or accents. An exact name comes first."""
        words = fold(text[:LONGEST_SEARCH]).split()
        names = {entry: fold(self._names_in(entry)) for entry in self.entries.values()} if words else {}
        found = [entry for entry, name in names.items() if all(word in name for word in words)]
        return sorted(found, key=lambda entry: names[entry].split() != words)
