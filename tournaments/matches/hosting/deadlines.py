"""When time alone changes a match, and how."""

from typing import NamedTuple

from engine.rules import events as ev
from engine.rules.scoring import score_with
from tournaments.matches.hosting.events import Late, LogEvent
from tournaments.matches.hosting.live_state import LATE_STEP, SECOND, LiveState


class Attendance(NamedTuple):
    """What an event does about absent players.

    `lateness` runs the penalty ladder until both are ready. `patience` is how many seconds a seat
    may stay away while no clock or ladder runs. Before play, it counts from `agreed` at the earliest.
    """

    lateness: bool = False
    patience: int | None = None
    agreed: int = 0


def deadline(live: LiveState, attendance: Attendance) -> int | None:
    allowed = None if live.paused or live.state.over else _allowed(live, attendance)
    return None if allowed is None else live.since + allowed


def ruling(live: LiveState, attendance: Attendance) -> list[LogEvent]:
    """What happens at the deadline."""
    score = live.state.score
    if not live.waiting:
        assert live.timed_seat is not None
        return [ev.MatchOver(1 - live.timed_seat, score, "time" if live.terms.clock else "absent")]
    if not any(live.ready) or not attendance.lateness:
        return [ev.MatchOver(live.came, score, "absent")]
    present = live.ready.index(True)
    score = score_with(live.state, present, 1)
    events: list[LogEvent] = [Late(1 - present), ev.PointsAwarded(present, 1, score)]
    gained = min(live.late_points + 1, score[present])  # each seat may have had its turn at waiting
    if gained >= _points_to_win(live) or score[present] >= live.terms.rules.length:
        events.append(ev.MatchOver(present, score, "absent"))
    return events


def _allowed(live: LiveState, attendance: Attendance) -> int | None:
    if live.waiting and attendance.lateness:
        return LATE_STEP * (live.late_steps + 1 if any(live.ready) else _points_to_win(live))
    if not live.waiting:
        if live.timed_seat is None:
            return None
        if live.terms.clock:
            return live.terms.clock.delay * SECOND + live.reserve[live.timed_seat]
    if attendance.patience is None:
        return None
    if not live.waiting:
        return attendance.patience * SECOND
    one_move = live.terms.clock.delay if live.terms.clock and live.terms.is_slow else 0
    return max(0, attendance.agreed - live.since) + max(attendance.patience, one_move) * SECOND


def _points_to_win(live: LiveState) -> int:
    """Penalty points win the match once they pass half its length."""
    return live.terms.rules.length // 2 + 1
