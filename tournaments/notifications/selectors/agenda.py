"""A person's open pairings, and what each asks of them next."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Q, QuerySet
from django.utils import timezone

from players.models import User
from tournaments.brackets.audit.reading import in_words
from tournaments.brackets.models import Board, Entry, Pairing, Proposal, Report, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.selectors import appointments
from tournaments.brackets.selectors.boards import boards_in, line_up_of
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.people import entries_of
from tournaments.notifications.selectors import notices


class Step(StrEnum):
    ANSWER_REPORT = "answer_report"
    CHOOSE_TIME = "choose_time"
    AWAIT_ANSWER = "await_answer"  # to one's own report
    AWAIT_TIME = "await_time"
    NAME_LINE_UP = "name_line_up"
    AWAIT_TEAM = "await_team"  # for a line-up, or for the other boards
    PLAY = "play"
    AWAIT_TABLE = "await_table"


@dataclass(frozen=True)
class Item:
    pairing: Pairing
    opponent: Entry | None
    own_offer: Proposal | None
    their_offer: Proposal | None
    step: Step | None
    unread: int
    #: The pairing, or in an encounter the person's own board.
    sitting: Pairing | Board | None

    @property
    def is_urgent(self) -> bool:
        return self.step in (Step.ANSWER_REPORT, Step.CHOOSE_TIME, Step.NAME_LINE_UP, Step.PLAY)

    @property
    def wait(self) -> str:
        """In a festival: for whom or what."""
        return in_words(**self.sitting.wait) if self.sitting and self.sitting.wait else ""

    @property
    def can_be_arranged(self) -> bool:
        return appointments.can_be_arranged(self.pairing)


def pairings_of(user: User) -> PairingQuerySet:
    """In any event, decided or not."""
    own = entries_of(user.player).values("pk")
    either = (
        Pairing.objects.filter(entry0__in=own)
        .order_by()
        .values("pk")
        .union(Pairing.objects.filter(entry1__in=own).order_by().values("pk"))
    )
    return joined().select_related("tournament").published().filter(pk__in=either).order_by("pk")


def to_check_in(user: User) -> QuerySet[Entry]:
    due = Q(tournament__status=Tournament.Status.OPEN, tournament__check_in=True, checked_in=False)
    entered = entries_of(user.player).filter(due, status__in=(Entry.Status.ENTERED, Entry.Status.WAITING))
    return entered.select_related("tournament")


def items(user: User, pairings: list[Pairing]) -> list[Item]:
    if not pairings:
        return []
    seated = {entry.pk for pairing in pairings for entry in pairing.entries}
    own = set(entries_of(user.player).filter(pk__in=seated).values_list("pk", flat=True))
    offers = {(each.pairing_id, each.entry_id in own): each for each in appointments.open_proposals(pairings)}
    pending = Report.objects.filter(pairing__in=pairings, status=Report.Status.PENDING)
    reports = {(pairing, entry in own) for pairing, entry in pending.values_list("pairing", "entry")}
    unread = Counter(
        notices.unread(user).filter(message__pairing__in=pairings).values_list("message__pairing", flat=True)
    )
    boards = boards_in([pairing for pairing in pairings if pairing.is_encounter])
    found = []
    for pairing in pairings:
        is_live = appointments.can_be_arranged(pairing)
        ours, theirs = (offers.get((pairing.pk, is_own)) if is_live else None for is_own in (True, False))
        opponent = next((entry for entry in pairing.entries if entry.pk not in own), None)
        sitting = _own_board(user, boards[pairing.pk]) if pairing.is_encounter else pairing
        step = _asked(pairing, reports, theirs) or _at(sitting)
        if any(_lacks_line_up(user, entry, boards.get(pairing.pk, [])) for entry in pairing.entries):
            step = Step.NAME_LINE_UP
        step_now = step if pairing.is_open else None
        found.append(Item(pairing, opponent, ours, theirs, step_now, unread[pairing.pk], sitting))
    return found


def _own_board(user: User, boards: list[Board]) -> Board | None:
    own = [board for board in boards if board.decided_at is None and user.player in board.players]
    return min(own, key=lambda board: board.table is None and board.match_id is None, default=None)


def _lacks_line_up(user: User, entry: Entry, boards: list[Board]) -> bool:
    return bool(boards) and not line_up_of(boards, entry) and entry.is_held_by(user)


def _at(sitting: Pairing | Board | None) -> Step:
    if sitting is None:
        return Step.AWAIT_TEAM
    return Step.PLAY if sitting.table or sitting.match_id else Step.AWAIT_TABLE


def _asked(pairing: Pairing, reports: set[tuple[int, bool]], their_offer: Proposal | None) -> Step | None:
    if (pairing.pk, False) in reports:
        return Step.ANSWER_REPORT
    if (pairing.pk, True) in reports:
        return Step.AWAIT_ANSWER
    if their_offer:
        return Step.CHOOSE_TIME
    if (
        pairing.scheduled_at
        and pairing.scheduled_at > timezone.now()
        and pairing.state == Pairing.Status.READY
    ):
        return Step.AWAIT_TIME
    return None
