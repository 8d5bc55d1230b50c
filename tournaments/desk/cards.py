"""Open pairings as the desk lays them out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.utils import timezone

from engine.rules.rules import Goal
from tournaments.brackets.models import Board, Entry, Pairing, Play
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.boards import boards_in, boards_won, line_up_of
from tournaments.brackets.selectors.waits import why_waiting
from tournaments.brackets.services.scheduling.hosting import can_play_online
from tournaments.formats.fixtures import Fixture
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms


@dataclass(frozen=True, slots=True)
class Card:
    pairing: Pairing
    terms: Terms
    seated: tuple[bool, ...]  # who has come to a hosted match
    boards: Sequence[Board] = ()
    #: Why the pairing, or one of its boards, has no table.
    waits: Mapping[Pairing | Board, str] = field(default_factory=dict)

    @property
    def why(self) -> str:
        return self.waits.get(self.pairing, "")

    @property
    def boards_won(self) -> tuple[int, int]:
        return boards_won(self.pairing, self.boards)

    @property
    def open_boards(self) -> list[tuple[Board, str]]:
        return [
            (each, self.waits.get(each, "")) for each in self.boards if each.is_named and not each.decided_at
        ]

    @property
    def decided_boards(self) -> list[Board]:
        return [board for board in self.boards if board.decided_at]

    @property
    def awaited_teams(self) -> list[Entry]:
        """Those whose line-up is not in."""
        return [each for each in self.pairing.entries if self.boards and not line_up_of(self.boards, each)]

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
    boards = boards_in([pairing for pairing in pairings if pairing.is_encounter])
    waits = why_waiting([*pairings, *(board for some in boards.values() for board in some)])
    return [
        Card(
            pairing,
            schedules[pairing.stage_id].terms_for(Fixture.from_json(pairing.fixture)),
            seated.get(pairing.match_id, (True, True)),
            boards.get(pairing.pk, ()),
            waits,
        )
        for pairing in pairings
    ]
