"""When time alone changes a match, and how."""

from typing import NamedTuple

from engine.rules import events as ev
from engine.rules.scoring import score_with
from tournaments.matches.hosting.events import Late, LogEvent
from tournaments.matches.hosting.live_state import LATE_STEP, SECOND, LiveState


class Attendance(NamedTuple):
    """What an event does about absent players.

    `lateness` runs the penalty ladder until both are ready. `patience` is how many seconds a seat
    may stay away while no clock or ladder runs.
    """

    lateness: bool = False
    patience: int | None = None


def deadline(table: LiveState, attendance: Attendance) -> int | None:
    allowed = None if table.paused or table.state.over else _allowed(table, attendance)
    return None if allowed is None else table.since + allowed


def ruling(table: LiveState, attendance: Attendance) -> list[LogEvent]:
    """What happens at the deadline."""
    score = table.state.score
    if not table.waiting:
        assert table.timed_seat is not None
        return [ev.MatchOver(1 - table.timed_seat, score, "time" if table.terms.clock else "absent")]
    if not any(table.ready) or not attendance.lateness:
        return [ev.MatchOver(table.came, score, "absent")]
    present = table.ready.index(True)
    score = score_with(table.state, present, 1)
    events: list[LogEvent] = [Late(1 - present), ev.PointsAwarded(present, 1, score)]
    gained = min(table.late_points + 1, score[present])  # each seat may have had its turn at waiting
    if gained >= _points_to_win(table) or score[present] >= table.terms.rules.length:
        events.append(ev.MatchOver(present, score, "absent"))
    return events


def _allowed(table: LiveState, attendance: Attendance) -> int | None:
    if table.waiting and attendance.lateness:
        return LATE_STEP * (table.late_steps + 1 if any(table.ready) else _points_to_win(table))
    if not table.waiting:
        if table.timed_seat is None:
            return None
        if table.terms.clock:
            return table.terms.clock.delay * SECOND + table.reserve[table.timed_seat]
    return None if attendance.patience is None else attendance.patience * SECOND


def _points_to_win(table: LiveState) -> int:
    """Penalty points win the match once they pass half its length."""
    return table.terms.rules.length // 2 + 1
