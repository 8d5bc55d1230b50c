"""A hosted match's whole state, as a fold over its log."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from engine.rules import events as ev
from engine.rules.match import MatchState, apply, new_match
from engine.rules.position import Roll, Step
from tournaments.matches.hosting import events as host
from tournaments.matches.terms import Terms

SECOND = 1000
LATE_STEP = 5 * 60 * SECOND

T = TypeVar("T")

#: These stop the clock of the side to act. A roll does not: one delay covers rolling and moving.
_HANDS_OVER = (
    ev.Moved,
    ev.Passed,
    ev.Doubled,
    ev.Took,
    ev.Dropped,
    ev.Resigned,
    ev.Accepted,
    ev.Rejected,
    ev.GameStarted,
    ev.MatchOver,
)


class LastMove(NamedTuple):
    seat: int
    dice: Roll
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class LiveState:
    terms: Terms
    state: MatchState
    #: When the present wait began, for a seat to be ready or to act. Pauses and outages move it later.
    since: int
    reserve: tuple[int, int]
    ready: tuple[bool, bool] = (False, False)
    seeds: tuple[str, str] = ("", "")
    bots: tuple[bool, bool] = (False, False)
    paused_at: int | None = None
    #: Steps of the lateness ladder that are settled, and how many of them gave a point.
    late_steps: int = 0
    late_points: int = 0
    last_move: LastMove | None = None
    ending: str = ""
    #: The last seat to stop being ready.
    left: int | None = None
    #: While a resignation is on offer: how much of the turn's delay had gone before it.
    delay_used: int = 0

    @property
    def waiting(self) -> bool:
        return not self.state.over and not all(self.ready)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def waiting_seat(self) -> int | None:
        """The person who is ready, and must stay for the other seat. In a slow match nobody need stay."""
        seats = (seat for seat in (0, 1) if self.ready[seat] and not self.bots[seat])
        return next(seats, None) if self.waiting and not self.terms.is_slow else None

    @property
    def came(self) -> int | None:
        """Who wins if play never begins: whoever is ready, or else leads, or else was ready last."""
        if any(self.ready):
            return self.ready.index(True)
        first, second = self.state.score
        return self.left if self.left is None or first == second else int(second > first)

    @property
    def timed_seat(self) -> int | None:
        """The seat to act, unless it is a bot's: a slow bot is the host's fault, and never loses on time."""
        seat = self.state.to_act
        return None if seat is None or self.bots[seat] else seat

    def waited(self, now: int) -> int:
        return max(0, (now if self.paused_at is None else self.paused_at) - self.since)

    def reserve_at(self, now: int) -> tuple[int, int]:
        seat, clock = self.timed_seat, self.terms.clock
        if seat is None or clock is None:
            return self.reserve
        spent = max(0, self.waited(now) - clock.delay * SECOND)
        return _with(self.reserve, seat, max(0, self.reserve[seat] - spent))


def new_live_state(terms: Terms, now: int) -> LiveState:
    reserve = terms.clock.per_point * terms.rules.length * SECOND if terms.clock else 0
    return LiveState(terms, new_match(terms.rules), now, (reserve, reserve))


def apply_logged(live: LiveState, event: host.LogEvent, at: int) -> LiveState:
    if isinstance(event, host.HostEvent):
        return _apply_host_event(live, event, at)
    state = apply(live.state, event)
    if not isinstance(event, _HANDS_OVER):
        return replace(live, state=state)
    over = isinstance(event, ev.MatchOver)
    return replace(
        live,
        state=state,
        reserve=live.reserve_at(at),
        since=at - (live.delay_used if isinstance(event, ev.Rejected) else 0),
        delay_used=_delay_used(live, at) if isinstance(event, ev.Resigned) else 0,
        paused_at=at if live.paused and not over else None,
        last_move=_last_move(live, event),
        ending=event.ending if isinstance(event, ev.MatchOver) else "",
    )


def _delay_used(live: LiveState, at: int) -> int:
    clock = live.terms.clock
    return min(live.waited(at), clock.delay * SECOND) if clock and live.terms.one_delay else 0


def _last_move(live: LiveState, event: ev.Event) -> LastMove | None:
    dice = live.state.game.dice
    if isinstance(event, ev.Moved | ev.Passed) and dice:
        return LastMove(event.seat, dice, event.steps if isinstance(event, ev.Moved) else ())
    return None if isinstance(event, ev.GameStarted) else live.last_move


def _apply_host_event(live: LiveState, event: host.HostEvent, at: int) -> LiveState:
    match event:
        case host.Ready(seat, seed, bot):
            return replace(
                live,
                ready=_with(live.ready, seat, True),
                seeds=_with(live.seeds, seat, seed),
                bots=_with(live.bots, seat, bot),
                late_steps=live.waited(at) // LATE_STEP,  # nobody gains from steps that both let pass
            )
        case host.Unready(seat):
            ready, seeds = _with(live.ready, seat, False), _with(live.seeds, seat, "")
            return replace(live, ready=ready, seeds=seeds, left=seat)
        case host.Late():
            return replace(live, late_steps=live.late_steps + 1, late_points=live.late_points + 1)
        case host.Paused():
            return replace(live, paused_at=at)
        case host.Resumed():
            return replace(live, since=at - live.waited(at), paused_at=None)
        case host.TimeAdded(seat, seconds):
            return replace(live, reserve=_with(live.reserve, seat, live.reserve[seat] + seconds * SECOND))
        case host.Summoned():
            return replace(live, since=at, paused_at=at if live.paused else None)
        case host.Outage(milliseconds):
            return replace(live, since=min(at, live.since + milliseconds))
    return live


def _with(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if seat else (value, pair[1])
