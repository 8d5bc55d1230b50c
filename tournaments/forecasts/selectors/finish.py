"""When an event will finish, or one that is only planned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.brackets.models import Entry, Pairing, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors import editions, specs
from tournaments.brackets.selectors.pairings import joined
from tournaments.core.refusals import Conflict
from tournaments.core.shelf import Shelf
from tournaments.forecasts.selectors.course import course_from, course_of
from tournaments.forecasts.selectors.room import empty_room, room_of
from tournaments.formats import draws
from tournaments.formats.forecast import forecast
from tournaments.formats.playing_on import Course, matches_left, next_matches
from tournaments.formats.settings import Format
from tournaments.formats.timing.finish import Finish, Room, finish
from tournaments.formats.timing.pace import Floats

#: The points that the rounds still to begin might be shortened by.
CUTS = (2, 4)
#: More take seconds to simulate, and days to play.
MOST_MATCHES = 5000
#: With longer for a round, players choose their own times.
_ONE_SITTING = timedelta(hours=12)
_SEED = 1


class Saving(NamedTuple):
    points: int
    minutes: int
    likely: datetime
    chance_in_time: float | None


@dataclass(frozen=True)
class Outlook:
    """Eight evenings in ten end between `early` and `late`."""

    since: datetime
    found: Finish
    timed: int = 0
    hold_up: Pairing | None = None
    leave_by: datetime | None = None

    def _at(self, minutes: float) -> datetime:
        return (self.since + timedelta(minutes=minutes + 0.5)).replace(second=0, microsecond=0)

    def _in_time(self, evenings: Floats) -> float | None:
        if self.leave_by is None:
            return None
        share = float(np.mean(evenings <= (self.leave_by - self.since) / timedelta(minutes=1)))
        return round(min(share, 0.99), 2)  # a few hundred evenings cannot show certainty

    @property
    def early(self) -> datetime:
        return self._at(self.found.range[0])

    @property
    def likely(self) -> datetime:
        return self._at(self.found.range[1])

    @property
    def late(self) -> datetime:
        return self._at(self.found.range[2])

    @property
    def minutes(self) -> list[int]:
        return [round(each) for each in self.found.range]

    @property
    def minutes_per_point(self) -> float:
        return round(self.found.per_point, 1)

    @property
    def chance_in_time(self) -> float | None:
        return self._in_time(self.found.evenings)

    @property
    def savings(self) -> list[Saving]:
        """Only those that save more than a smaller cut does."""
        found: list[Saving] = []
        for points, evenings in self.found.shortened.items():
            likely = float(np.median(evenings))
            if (saved := round(self.found.range[1] - likely)) > (found[-1].minutes if found else 0):
                found.append(Saving(points, saved, self._at(likely), self._in_time(evenings)))
        return found


@dataclass(frozen=True)
class WhatIf:
    """In place of what an event that has not started has."""

    entrants: int | None = None
    tables: int | None = None
    length: int | None = None
    minutes_per_point: float | None = None
    starts_at: datetime | None = None


_known: Shelf[Outlook] = Shelf(200, lambda _outlook: 1)


def of_plan(
    plans: Sequence[specs.StagePlan], play: str, asked: WhatIf, cuts: Sequence[int] = CUTS
) -> Outlook:
    chain, schedules = [each.settings for each in plans], [each.schedule for each in plans]
    if chain[0].format is Format.QUALIFIER:
        raise _open_field()
    with specs.blaming(""):
        _check_size(sum(each.matches.most for each in forecast(chain, asked.entrants or 0)))
        course = course_from([draws.seat(chain[0], range(asked.entrants or 0))], chain, schedules)
    if length := asked.length:
        course = replace(course, length=lambda _index, _fixture: length)
    room = empty_room(play, asked.tables, asked.minutes_per_point)
    return Outlook(asked.starts_at or timezone.now(), _finish(course, room, cuts))


def of_event(tournament: Tournament, asked: WhatIf | None = None, cuts: Sequence[int] = CUTS) -> Outlook:
    """Refused, with the reason, for an event that has no one evening to end."""
    if tournament.status == Tournament.Status.FINISHED:
        raise Conflict(_("The event is over."), "finished")
    far_off = tournament.deadline and tournament.deadline > timezone.now() + 4 * _ONE_SITTING
    if far_off or (tournament.round_time or timedelta()) > _ONE_SITTING:
        raise Conflict(_("This event is played over days, so its deadlines say when it ends."), "no_forecast")
    if asked and asked != WhatIf():
        return _work_out(tournament, asked, cuts)
    minute = timezone.now().replace(second=0, microsecond=0)
    edition = editions.of_event(tournament.slug)
    edition = edition._replace(stamp=(edition.stamp, minute))
    return _known.get((tournament.pk, tuple(cuts)), edition, lambda: _work_out(tournament, WhatIf(), cuts))


def _work_out(tournament: Tournament, asked: WhatIf, cuts: Sequence[int]) -> Outlook:
    course, now = course_of(tournament), timezone.now()
    if course is None:
        raise _open_field()
    if not course.stages:
        tables = asked.tables or tournament.tables
        asked = replace(
            asked,
            entrants=asked.entrants or tournament.entries.filter(status=Entry.Status.ENTERED).count(),
            tables=tables and max(1, tables // (tournament.boards or 1)),
            starts_at=asked.starts_at or max(tournament.starts_at or now, now),
        )
        plans = [
            specs.StagePlan(each.settings, Schedule.from_json(each.schedule))
            for each in tournament.stages.all()
        ]
        return of_plan(plans, tournament.play, asked, cuts)
    _check_size(matches_left(course))
    room = room_of(tournament, course, now)
    room = replace(room, tables=asked.tables or room.tables, guess=asked.minutes_per_point or room.guess)
    found = _finish(course, room, cuts)
    open_now = joined().filter(tournament=tournament).open()
    hold_up = open_now.filter(key=found.hold_up[0]).first() if found.hold_up else None
    return Outlook(now, found, len(room.finished), hold_up)


def _finish(course: Course, room: Room, cuts: Sequence[int]) -> Finish:
    paired, _ready = next_matches(course)
    return finish(paired, room if paired.index == course.index else replace(room, going={}), _SEED, cuts)


def _check_size(matches: int) -> None:
    if matches > MOST_MATCHES:
        detail = _("A finish is forecast for up to %(most)s matches, and this event has more to play.")
        raise Conflict(detail % {"most": MOST_MATCHES}, "no_forecast")


def _open_field() -> Conflict:
    return Conflict(
        _("Qualifiers have an open field, so there is no forecast until the play-off is drawn."),
        "no_forecast",
    )
