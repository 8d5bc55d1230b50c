"""Open pairings as the desk lays them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from engine.rules.rules import Goal
from tournaments.brackets.models import Pairing, Play
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.services.scheduling.hosting import can_play_online
from tournaments.formats.fixtures import Fixture
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms


@dataclass(frozen=True, slots=True)
class Card:
    pairing: Pairing
    terms: Terms
    seated: tuple[bool, ...]  # who has come to a hosted match

    @property
    def is_fresh(self) -> bool:
        opened = self.pairing.opened_at
        return opened is None or timezone.now() - opened < timedelta(minutes=1)

    @property
    def at_board(self) -> bool:
        return self.pairing.play == Play.BOARD

    @property
    def can_go_online(self) -> bool:
        return all(can_play_online(entry.player) for entry in self.pairing.entries)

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


def cards_of(pairings: Sequence[Pairing]) -> list[Card]:
    stages = {pairing.stage_id: pairing.stage for pairing in pairings}
    schedules = {pk: Schedule.from_json(stage.schedule) for pk, stage in stages.items()}
    unstarted = Match.objects.filter(
        pk__in=[each.match_id for each in pairings if each.match_id], started_at=None
    )
    seated: dict[int | None, tuple[bool, ...]] = {
        match.pk: tuple(match.live_state().ready) for match in unstarted
    }
    return [
        Card(
            pairing,
            schedules[pairing.stage_id].terms_for(Fixture.from_json(pairing.fixture)),
            seated.get(pairing.match_id, (True, True)),
        )
        for pairing in pairings
    ]
