"""Open pairings as the desk lays them out."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.rules.rules import Goal
from tournaments.brackets.models import Pairing, Play
from tournaments.brackets.schedule import Schedule
from tournaments.formats.fixtures import Fixture
from tournaments.matches.terms import Terms


@dataclass(frozen=True, slots=True)
class Card:
    pairing: Pairing
    terms: Terms

    @property
    def at_board(self) -> bool:
        return self.pairing.play == Play.BOARD

    @property
    def has_length(self) -> bool:
        return self.terms.rules.goal is Goal.POINTS

    @property
    def losing_scores(self) -> range:
        """A button for each, so that the second tap gives the score as well."""
        return range(self.terms.rules.length if self.has_length else 0)

    def score(self, winner: int, conceded: int | None) -> tuple[int, int] | None:
        if conceded is None:
            return None
        length = self.terms.rules.length
        return (length, conceded) if winner == self.pairing.entry0_id else (conceded, length)


def cards_of(pairings: Iterable[Pairing]) -> list[Card]:
    """Reads each stage's schedule once."""
    schedules: dict[int, Schedule] = {}
    cards = []
    for pairing in pairings:
        if pairing.stage_id not in schedules:
            schedules[pairing.stage_id] = Schedule.from_json(pairing.stage.schedule)
        cards.append(Card(pairing, schedules[pairing.stage_id].terms_for(Fixture.from_json(pairing.fixture))))
    return cards
