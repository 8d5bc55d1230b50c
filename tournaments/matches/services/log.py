"""The one write path: lock the match, add events, and store them with the snapshot in one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import transaction
from django.utils import timezone

from engine.rules import errors
from engine.rules.codec import Json
from engine.rules.dice import Dice
from players.models import Player
from tournaments.core.refusals import Conflict, Forbidden, Invalid
from tournaments.matches import presenting, selectors
from tournaments.matches.hosting import deadlines
from tournaments.matches.hosting.codec import event_to_json, to_snapshot
from tournaments.matches.hosting.events import LogEvent, Outage, Unready
from tournaments.matches.hosting.instants import from_ms, to_ms
from tournaments.matches.hosting.live_state import SECOND, apply_logged
from tournaments.matches.models import Match, MatchEvent
from tournaments.matches.services import presence, waits
from tournaments.matches.services.news import announce

#: Someone who is at the board acts within this time, and needs no notice.
NUDGE_AFTER = timedelta(minutes=1)


class Draft:
    """A locked match, and the events that are about to be appended to it."""

    def __init__(self, match: Match, now: int) -> None:
        self.match = match
        self.now = now
        self.live = match.live_state()
        self.rows: list[MatchEvent] = []
        #: Columns to write besides those that follow from the live state.
        self.columns: dict[str, Any] = {}

    @property
    def dice(self) -> Dice:
        return Dice(bytes.fromhex(self.match.secret), self.live.seeds)

    @property
    def deadline(self) -> datetime | None:
        patience = self.columns.get("patience", self.match.patience)
        due = deadlines.deadline(self.live, self.match.attendance._replace(patience=patience))
        return None if due is None else from_ms(due)

    def add(self, events: Iterable[LogEvent]) -> None:
        for event in events:
            self.live = apply_logged(self.live, event, self.now)
            seq = self.match.seq + len(self.rows) + 1
            row = MatchEvent(match_id=self.match.pk, seq=seq, at=from_ms(self.now), data=event_to_json(event))
            self.rows.append(row)

    def let_time_pass(self, until: int, waited: int = 0) -> None:
        """Give back any outage and what the request has `waited`, then make each ruling due by `until`."""
        if lost := selectors.uncredited(self.match, self.now):
            self.columns["downtime"] = self.match.downtime + lost
        if back := selectors.stepped_back(self.match, self.now):
            self.columns["set_back"] = self.match.set_back + back
        if outage := selectors.outage_owed(self.match, self.now):
            self.add([outage])
        if waited:
            self.add([Outage(waited)])
        if self.live.waiting_seat is not None and (gone := to_ms(presence.lapses_at(self.match))) <= until:
            self._rule_until(gone)
            if (seat := self.live.waiting_seat) is not None:
                self.add([Unready(seat, lapsed=True)])
        self._rule_until(until)

    def _rule_until(self, until: int) -> None:
        attendance = self.match.attendance
        while (due := deadlines.deadline(self.live, attendance)) is not None and due <= until:
            self.add(deadlines.ruling(self.live, attendance))

    def save(self) -> None:
        if not self.rows:
            return
        match = self.match
        wanted = self._derived_columns() | self.columns
        changed = {name: value for name, value in wanted.items() if getattr(match, name) != value}
        for name, value in changed.items():
            setattr(match, name, value)
        MatchEvent.objects.bulk_create(self.rows)
        match.save(update_fields=changed)
        announce(match, changed.keys(), {"events": self.events, "match": self._public})

    @cached_property
    def events(self) -> list[Json]:
        """Once saved: the appended events, as the API shows them."""
        return [presenting.event(row) for row in self.rows]

    def shown_to(self, viewer: Player | None) -> Json:
        """Once saved: the match as the API shows it, with the appended events."""
        return presenting.for_viewer(self._public, self.match, self.live, viewer) | {"events": self.events}

    @cached_property
    def _public(self) -> Json:
        return presenting.public(self.match, self.live, self.now)

    def _derived_columns(self) -> dict[str, Any]:
        match, live, state, now = self.match, self.live, self.live.state, from_ms(self.now)
        bots_turn = state.to_act is not None and live.bots[state.to_act] and not live.paused
        status = Match.Status.WAITING if live.waiting else Match.Status.PLAYING
        return {
            "snapshot": to_snapshot(live),
            "seq": self.rows[-1].seq,
            "status": (Match.Status.FINISHED if state.over else status).value,
            "score0": state.score[0],
            "score1": state.score[1],
            "winner": state.winner,
            "to_act": state.to_act,
            "ending": live.ending,
            "paused": live.paused,
            "deadline": self.deadline,
            "ready_until": None
            if live.waiting_seat is None
            else min(presence.lapses_at(match), now + presence.HOLDS_FOR),
            "nudge_at": self._nudge_at(now),
            "bot_due": from_ms(self.now + match.pace * SECOND) if bots_turn else None,
            "bot_failures": 0,
            "bot_error": "",
            "invite": "" if state.over else match.invite,
            "changed_at": now,
            "started_at": match.started_at or (now if all(live.ready) else None),
            "finished_at": match.finished_at or (now if state.over else None),
        }

    def _nudge_at(self, now: datetime) -> datetime | None:
        live = self.live
        if live.state.over or live.paused:
            return None
        if not live.waiting:
            return now + NUDGE_AFTER if live.terms.is_slow and live.timed_seat is not None else None
        has_come = any(ready and not bot for ready, bot in zip(live.ready, live.bots, strict=True))
        is_expected = live.terms.is_slow or self.match.kind == Match.Kind.EVENT
        return now + NUDGE_AFTER if has_come and is_expected else self.match.nudge_at


@contextmanager
def writing(match_id: int, by_sweep: bool = False, asker: Player | None = None) -> Iterator[Draft]:
    """Whatever the block adds is stored when it ends, and nothing is if it raises.

    A worker cannot tell whether players can reach the service at this moment. So `by_sweep` rules
    only on deadlines that passed before a web process was last seen alive.
    """
    with transaction.atomic(), as_refusals():
        match = selectors.match_by_id(match_id, lock=True)
        draft = Draft(match, to_ms(timezone.now()))
        seen = selectors.last_seen(match) if by_sweep else None
        until = draft.now if seen is None else min(seen, draft.now)
        draft.let_time_pass(until, waits.owed_for(match, asker, draft.now))
        yield draft
        draft.save()


@contextmanager
def as_refusals() -> Iterator[None]:
    """Give each of the referee's refusals its status."""
    try:
        yield
    except errors.OutOfTurn as error:
        raise Forbidden(str(error), error.code) from error
    except errors.NotNow as error:
        raise Conflict(str(error), error.code) from error
    except errors.Impossible as error:
        raise Invalid(str(error), error.code, {error.field: [str(error)]}) from error
    except errors.Refused as error:
        raise Invalid(str(error), error.code) from error
