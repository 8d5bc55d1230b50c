"""Brings a stage's rows into line with its facts, writing only what differs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.brackets.models import Entry, Pairing, Result, Sides, Stage
from tournaments.brackets.selectors.pairings import has_begun, is_called
from tournaments.brackets.selectors.stages import Row, Sheet, sheet_of
from tournaments.brackets.services.locking import Edit
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.scheduling.hosting import void_match
from tournaments.brackets.services.teams import undoing
from tournaments.core.inserting import insert_rows
from tournaments.formats import names
from tournaments.formats import stage as pure
from tournaments.formats.fixtures import Fixture
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Format

Seats = tuple[int | None, int | None]


class _Columns(NamedTuple):
    """The columns of a pairing that follow from the facts."""

    status: str
    entry0_id: int | None
    entry1_id: int | None
    winner_id: int | None
    score0: int | None
    score1: int | None
    walkover: bool
    bye0: bool
    bye1: bool


@dataclass(frozen=True, slots=True)
class Reseating:
    """A stored pairing whose players changed, or that was taken away."""

    pairing: int
    title: str
    before: Seats
    after: Seats | None  # None: the pairing is gone
    begun: bool  # play was voided
    result: int | None  # the revision that was voided
    called: bool  # a match was undone whose players had been sent to it
    bye: bool  # whoever is seated now goes through unopposed


def store(
    edit: Edit, sheet: Sheet, facts: pure.Stage, release: str = "", reason: str = ""
) -> list[Reseating]:
    """Make `facts` the stage's stored facts. `release` is for new fixtures; by default, as the stage's."""
    stage, pairings = sheet.stage, resolve(facts)
    titles = _titles(facts, pairings)
    _store_seats(edit, stage, facts)
    new: list[dict[str, object]] = []
    differing: dict[int, tuple[int, pure.Pairing | None]] = {
        row.id: (row.position, None) for key, row in sheet.rows.items() if key not in pairings
    }
    old_fixtures = {fixture.key: fixture for fixture in sheet.facts.fixtures}
    release = release or (Pairing.Release.PUBLISHED if stage.is_public else Pairing.Release.DRAFT)
    for position, (key, pairing) in enumerate(pairings.items()):
        row = sheet.rows.get(key)
        if row is None:
            new.append(_new_row(edit, stage, titles[key], pairing, position, release))
        elif _differs(edit, row, pairing, position) or (old_fixtures[key], row.title) != (
            pairing.fixture,
            titles[key],
        ):
            differing[row.id] = (position, pairing)
    reseatings = _update(edit, titles, differing, reason)
    insert_rows(Pairing, new)
    edit.changed |= bool(new or differing)
    return reseatings


def store_some(edit: Edit, rows: Mapping[str, Row], pairings: Mapping[str, pure.Pairing]) -> list[str]:
    """For fixtures that keep their titles and positions. Returns the keys of those that changed."""
    changed = [key for key, row in rows.items() if _differs(edit, row, pairings[key], row.position)]
    titles = {key: rows[key].title for key in changed}
    _update(edit, titles, {rows[key].id: (rows[key].position, pairings[key]) for key in changed}, "")
    edit.changed |= bool(changed)
    return changed


def undraw(edit: Edit, stage: Stage, reason: str = "") -> list[Reseating]:
    """Take a stage's whole draw back, so that `advance` makes it again."""
    reseatings = []
    pairings = Pairing.objects.filter(stage=stage).current()
    if stage.is_public:
        reseatings = store(edit, sheet_of(stage), pure.Stage(stage.settings, (), ()), reason=reason)
    pairings.update(release=Pairing.Release.RETIRED, status=Pairing.Status.VOID)
    stage.status, stage.seats, stage.withdrawn = Stage.Status.PENDING, [], []
    stage.save()
    edit.wake()
    return reseatings


def begun_keys(stage: Stage) -> frozenset[str]:
    begun = Pairing.objects.filter(has_begun(), stage=stage).current()
    return frozenset(begun.order_by().values_list("key", flat=True))


def called_keys(stage: Stage) -> frozenset[str]:
    called = Pairing.objects.filter(stage=stage).open().filter(is_called())
    return frozenset(called.order_by().values_list("key", flat=True))


def names_of(reseatings: Sequence[Reseating]) -> Mapping[int | None, str]:
    ids = {seat for each in reseatings for seat in (*each.before, *(each.after or ())) if seat}
    entries = Entry.objects.select_related("player").in_bulk(ids)
    return {pk: entry.label for pk, entry in entries.items()}


def _store_seats(edit: Edit, stage: Stage, facts: pure.Stage) -> None:
    if (stage.seats, stage.withdrawn) != (list(facts.seats), list(facts.withdrawn)):
        stage.seats, stage.withdrawn = list(facts.seats), list(facts.withdrawn)
        stage.save(update_fields=["seats", "withdrawn"])
        edit.changed = True


def _columns(edit: Edit, pairing: pure.Pairing) -> _Columns:
    never_played = edit.tournament.closed_early and not pairing.decided
    status = Pairing.Status.VOID.value if never_played else pairing.status.value
    score0, score1 = pairing.score or (None, None)
    return _Columns(status, *pairing.entries, pairing.winner, score0, score1, pairing.walkover, *pairing.byes)


def _differs(edit: Edit, row: Row, pairing: pure.Pairing, position: int) -> bool:
    status = Pairing.Status.READY if row.status == Pairing.Status.PLAYING else row.status
    stored = (status, row.entry0_id, row.entry1_id, row.winner_id, row.score0, row.score1, row.walkover)
    if (*stored, row.bye0, row.bye1) != _columns(edit, pairing):
        return True
    return row.position != position or (row.feeder0, row.feeder1) != pairing.fixture.feeders


def _titles(facts: pure.Stage, pairings: Mapping[str, pure.Pairing]) -> dict[str, str]:
    rounds = names.round_names(facts, pairings)
    titles = {each.key: rounds[each.section, each.round] for each in facts.fixtures}
    if facts.settings.format is Format.QUALIFIER:
        return {
            each.key: f"{names.qualifier_name(each.group)}, {titles[each.key].lower()}"
            for each in facts.fixtures
        }
    if facts.settings.groups == 1:
        return titles
    return {
        each.key: f"{names.group_name(each.group)}, {titles[each.key].lower()}" for each in facts.fixtures
    }


def _placing(title: str, fixture: Fixture, position: int) -> dict[str, object]:
    return {
        "fixture": fixture.to_json(),
        "position": position,
        "key": fixture.key,
        "section": fixture.section.value,
        "group": fixture.group,
        "round": fixture.round,
        "title": title,
        **dict(zip(("feeder0", "feeder1"), fixture.feeders, strict=True)),
    }


def _new_row(
    edit: Edit, stage: Stage, title: str, pairing: pure.Pairing, position: int, release: str
) -> dict[str, object]:
    return {
        "tournament_id": stage.tournament_id,
        "stage_id": stage.pk,
        "release": str(release),
        "play": str(edit.tournament.play),
        **_placing(title, pairing.fixture, position),
        **_columns(edit, pairing)._asdict(),
    }


def _update(
    edit: Edit,
    titles: Mapping[str, str],
    differing: Mapping[int, tuple[int, pure.Pairing | None]],
    reason: str,
) -> list[Reseating]:
    reseatings = []
    rows = Pairing.objects.in_bulk(differing)
    for pk, (position, wanted) in differing.items():
        row = rows[pk]
        before, result = row.entry_ids, row.result_id
        undone = not _sitting_stands(edit, row, wanted)
        has_boards = undone and edit.tournament.sides == Sides.TEAM
        called = undone and (row.is_called or (has_boards and row.boards.called().exists()))
        begun = undone and _call_off(edit, row, reason)
        if has_boards and (begun or row.status in Pairing.OPEN):
            (undoing.stop if edit.tournament.closed_early and result is None else undoing.call_off)(row)
        if wanted is None:
            row.release, row.status = Pairing.Release.RETIRED, Pairing.Status.VOID
        else:
            _assign(row, _columns(edit, wanted), _placing(titles[row.key], wanted.fixture, position))
        row.save()
        if begun or wanted is None or wanted.entries != before:
            after = wanted.entries if wanted else None
            bye = wanted is not None and any(wanted.byes) and len(wanted.players) == 1
            reseatings.append(
                Reseating(pk, row.title, before, after, begun, result if begun else None, called, bye)
            )
    return reseatings


def _sitting_stands(edit: Edit, row: Pairing, wanted: pure.Pairing | None) -> bool:
    """A result stands while the same two are seated; a match under way, while they are still to play."""
    if wanted is None:
        return False
    if row.result_id is not None:
        return set(wanted.entries) == set(row.entry_ids) and wanted.decided
    return wanted.entries == row.entry_ids and _columns(edit, wanted).status == Pairing.Status.READY


def _call_off(edit: Edit, row: Pairing, reason: str) -> bool:
    """Undo whatever these two players had under way here. Says whether they had begun."""
    if row.result_id is not None:
        undone = revisions.outcome_of(row).phrase(row)
        revisions.revise(edit, row, revisions.Outcome(Result.Kind.ANNULLED), reason)
        edit.log("void.result", reason, row, outcome=undone)
        return True
    if row.status not in Pairing.OPEN:
        return False
    begun = void_match(row) | Pairing.objects.filter(has_begun(), pk=row.pk).exists()
    if begun:
        edit.log("void.under_way", reason, row)
    revisions.supersede_reports(row)
    revisions.unopen(row)
    row.status = Pairing.Status.READY
    return begun


def _assign(row: Pairing, columns: _Columns, placing: Mapping[str, object]) -> None:
    if row.status == Pairing.Status.PLAYING and columns.status == Pairing.Status.READY:
        columns = columns._replace(status=row.status)
    for name, value in {**columns._asdict(), **placing}.items():
        setattr(row, name, value)
