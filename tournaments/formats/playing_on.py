"""What is left of an event, and playing it on by the formats' own rules. Odds and timing both start here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tournaments.formats.chain import draw_next
from tournaments.formats.fixtures import Fixture
from tournaments.formats.forecast import forecast
from tournaments.formats.progress import next_round
from tournaments.formats.records import records_of
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Format, Impossible, Settings
from tournaments.formats.stage import Entry, Pairing, Result, Stage, Status
from tournaments.formats.swiss import rounds_paired, still_in, total_rounds


@dataclass(frozen=True, slots=True)
class Course:
    """The stages that are drawn, and those to come."""

    stages: tuple[Stage, ...]
    later: tuple[Settings, ...]
    #: The length of a fixture's match, in the stage of this index.
    length: Callable[[int, Fixture], int]
    mean_pr: Mapping[Entry, float] = field(default_factory=dict)

    @property
    def index(self) -> int:
        return len(self.stages) - 1

    def with_stage(self, stage: Stage) -> "Course":
        return replace(self, stages=(*self.stages[:-1], stage))

    def won_by(self, winners: Iterable[tuple[Pairing, Entry]]) -> "Course":
        stage = self.stages[-1]
        results = {each.fixture.key: Result((each.players[0], each.players[1]), won) for each, won in winners}
        return self.with_stage(replace(stage, results={**stage.results, **results}))


def next_matches(course: Course) -> tuple[Course, Sequence[Pairing]]:
    """Pair and draw whatever is due, and give the matches that can be played: none, once it is over."""
    while True:
        stage = course.stages[-1]
        if ready := [each for each in resolve(stage).values() if each.status is Status.READY]:
            return course, ready
        if paired := next_round(stage):
            course = course.with_stage(replace(stage, fixtures=stage.fixtures + paired.fixtures))
        elif following := _following(course):
            course = replace(course, stages=(*course.stages, following), later=course.later[1:])
        else:
            return course, []


def _following(course: Course) -> Stage | None:
    stage = course.stages[-1]
    if not course.later:
        return None
    gone = stage.departed.difference(stage.withdrawn)
    try:
        return draw_next(
            replace(stage, withdrawn=(*stage.withdrawn, *sorted(gone))), course.later[0], course.mean_pr
        )
    except Impossible:  # too few are left
        return None


def matches_left(course: Course) -> int:
    """At most."""
    stage = course.stages[-1]
    settings, pairings = stage.settings, resolve(stage).values()
    left = sum(not (each.decided or any(each.byes)) for each in pairings)
    if settings.format.is_swiss:
        records = records_of(stage, pairings)
        playing = still_in(stage, records)
        if settings.format is Format.SWISS:
            left += max(0, total_rounds(stage) - rounds_paired(stage)) * (len(playing) // 2)
        elif len(playing) > (settings.advance or 1):
            left = sum(settings.lives - records[entry].losses for entry in playing) - 1
    return left + matches_in(course.later, min(len(stage.entries), (settings.advance or 0) * settings.groups))


def matches_in(stages: Sequence[Settings], entrants: int) -> int:
    """At most, for stages that are not yet drawn."""
    try:
        return sum(each.matches.most for each in forecast(stages, entrants)) if stages else 0
    except Impossible:  # they will be fitted to the field
        return len(stages) * entrants**2
