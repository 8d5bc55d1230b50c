"""How long an event's matches have taken, and which are under way."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db.models import F

from tournaments.brackets.models import Pairing, Play, Tournament
from tournaments.formats.fixtures import Fixture
from tournaments.formats.playing_on import Course
from tournaments.formats.timing import pace
from tournaments.formats.timing.finish import Going, Room
from tournaments.formats.timing.pace import Timed

#: The pace is taken from this many of the latest matches.
TIMED = 300
_COLUMNS = ("stage__number", "fixture", "entry0", "entry1", "table", "opened_at", "match__started_at", "play")


def empty_room(play: str, tables: int | None, per_point: float | None = None) -> Room:
    at_boards = play == Play.BOARD
    return Room(per_point or (pace.AT_A_BOARD if at_boards else pace.ONLINE), tables if at_boards else None)


def room_of(tournament: Tournament, course: Course, now: datetime) -> Room:
    """A match at a real board is taken to begin once it is open and its players and table are free."""
    published = Pairing.objects.filter(
        tournament=tournament, stage__number__lte=len(course.stages)
    ).published()
    played = published.filter(status=Pairing.Status.FINISHED, walkover=False, result__isnull=False)
    latest = played.order_by("-result__played_at").values(*_COLUMNS, "result__played_at")[: 2 * TIMED]
    freed: dict[Hashable, datetime] = {}

    def timed(row: Mapping[str, Any], until: datetime) -> Timed:
        hosted = row["play"] == Play.HOSTED and row["match__started_at"]
        moments = [row["opened_at"], *map(freed.get, _needs(row))]
        began = hosted or max(filter(None, moments), default=until)
        length = course.length(row["stage__number"] - 1, Fixture.from_json(row["fixture"]))
        return Timed(length, max(0, (until - began).total_seconds() / 60))

    finished = []
    for row in reversed(latest):
        finished.append(timed(row, row["result__played_at"]))
        freed |= dict.fromkeys(_needs(row), row["result__played_at"])
    going, busy = {}, set[Hashable]()
    opened = published.open().order_by(F("table").asc(nulls_last=True), "position")
    for each in opened.values(*_COLUMNS, "key", "match__score0", "match__score1"):
        seated = each["table"] or not (tournament.tables or tournament.festival_id)
        if each["match__started_at"] or (
            each["play"] == Play.BOARD and seated and busy.isdisjoint(_needs(each))
        ):
            length, minutes = timed(each, now)
            going[each["key"]] = Going(
                length, minutes, _left(length, each["match__score0"], each["match__score1"])
            )
            busy.update(_needs(each))
    room = empty_room(
        tournament.play, tournament.tables and max(1, tournament.tables // (tournament.boards or 1))
    )
    return replace(room, finished=finished[-TIMED:], going=going)


def _needs(row: Mapping[str, Any]) -> list[Hashable]:
    return [row["entry0"], row["entry1"], *([("table", row["table"])] if row["table"] else [])]


def _left(length: int, first: int | None, second: int | None) -> float | None:
    """The leader's distance from home matters most."""
    if first is None or second is None or first == second == 0:
        return None
    return max(0.5, length - (2 * max(first, second) + min(first, second)) / 3)
