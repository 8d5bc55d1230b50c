"""Stored stages as the values that the formats work on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from tournaments.brackets.models import Entry, Pairing, Separation, Stage, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.performances import prs_in
from tournaments.formats import stage as pure
from tournaments.formats.fixtures import Fixture
from tournaments.matches.terms import Terms


class Row(NamedTuple):
    """A pairing's columns. A stage can have thousands, and model instances cost several times as much."""

    id: int
    fixture: dict[str, Any]
    position: int
    title: str
    release: str
    status: str
    entry0_id: int | None
    entry1_id: int | None
    winner_id: int | None
    score0: int | None
    score1: int | None
    walkover: bool
    result_id: int | None
    bye0: bool
    bye1: bool
    feeder0: str | None
    feeder1: str | None

    @property
    def as_resolved(self) -> pure.Pairing:
        """For the fixtures that it feeds, which ask nothing of its score."""
        entries = (self.entry0_id, self.entry1_id)
        status = pure.Status.READY if self.status in Pairing.OPEN else pure.Status(self.status)
        loser = entries[entries[0] == self.winner_id] if status is pure.Status.FINISHED else None
        fixture, byes = Fixture.from_json(self.fixture), (self.bye0, self.bye1)
        return pure.Pairing(fixture, status, entries, byes, self.winner_id, loser, walkover=self.walkover)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A stage as it is stored: its row, its facts, and its pairings by fixture key."""

    stage: Stage
    facts: pure.Stage
    rows: Mapping[str, Row]

    @property
    def has_drafts(self) -> bool:
        return any(row.release == Pairing.Release.DRAFT for row in self.rows.values())


def sheet_of(stage: Stage, drafts: bool = True) -> Sheet:
    pairings = Pairing.objects.filter(stage=stage)
    return sheet_with(stage, rows_of(pairings.current() if drafts else pairings.published()))


def rows_of(*selections: PairingQuerySet) -> dict[str, Row]:
    """By fixture key, in the order of the draw."""
    rows = (Row._make(row) for each in selections for row in each.order_by().values_list(*Row._fields))
    return {row.fixture["key"]: row for row in sorted(rows, key=attrgetter("position"))}


def sheet_with(stage: Stage, rows: Mapping[str, Row]) -> Sheet:
    settings = stage.settings
    willing = Entry.objects.filter(tournament=stage.tournament_id, last_chance=True)
    facts = pure.Stage(
        settings,
        tuple(stage.seats),
        tuple(Fixture.from_json(row.fixture) for row in rows.values()),
        {key: result for key, row in rows.items() if (result := _result_in(row))},
        tuple(stage.withdrawn),
        frozenset(willing.values_list("pk", flat=True) if settings.last_chance else ()),
        kept_apart(stage) if settings.format.is_swiss or not stage.is_public else {},
        prs=prs_in(stage) if settings.scoring and settings.scoring.lower_pr else {},
    )
    return Sheet(stage, facts, rows)


def kept_apart(stage: Stage) -> dict[frozenset[int], int]:
    rows = Separation.objects.filter(tournament=stage.tournament_id).values_list("entry0", "entry1", "rounds")
    return {frozenset(pair): rounds for *pair, rounds in rows} if stage.number == 1 else {}


def _result_in(row: Row) -> pure.Result | None:
    if row.result_id is None or row.entry0_id is None or row.entry1_id is None:
        return None
    score = None if row.score0 is None or row.score1 is None else (row.score0, row.score1)
    return pure.Result((row.entry0_id, row.entry1_id), row.winner_id, score, row.walkover)


def public_stages(tournament: Tournament) -> Sequence[tuple[Stage, pure.Stage]]:
    """The stages that anyone may see, without the rounds that are not yet published."""
    stages = [stage for stage in tournament.stages.all() if stage.is_public]
    leavers = _leavers(tournament) if stages else {}
    return [(stage, replace(sheet_of(stage, drafts=False).facts, **leavers)) for stage in stages]


def _leavers(tournament: Tournament) -> dict[str, Any]:
    """A bot's later entry is another bot of that level, and not a second try."""
    later = tournament.entries.filter(
        player=OuterRef("player"), number__gt=OuterRef("number"), player__bot_level=""
    )
    out = tournament.entries.filter(status__in=Entry.OUT).values_list("pk", "status", Exists(later))
    return {
        "departed": frozenset(pk for pk, _, _ in out),
        "disqualified": frozenset(pk for pk, status, _ in out if status == Entry.Status.DISQUALIFIED),
        "re_entered": frozenset(
            pk for pk, status, again in out if again and status == Entry.Status.WITHDRAWN
        ),
    }


def current_stage(tournament: Tournament) -> Stage | None:
    """The first stage that is not over."""
    return Stage.objects.filter(tournament=tournament).exclude(status=Stage.Status.FINISHED).first()


def spec_of(stage: Stage) -> dict[str, Any]:
    """The stage as an organiser would describe it to make it again."""
    options = {name: value for name, value in stage.options.items() if name != "version"}
    return {**options, **stage.schedule["asked"]}


def terms_of(pairing: Pairing) -> Terms:
    return Schedule.from_json(pairing.stage.schedule).terms_for(Fixture.from_json(pairing.fixture))
