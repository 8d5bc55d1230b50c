"""What a director can do with a draw that is not yet published."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import User
from tournaments.brackets.models import Entry, Pairing, Stage, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.stages import Row, Sheet, current_stage, sheet_of
from tournaments.brackets.services.draws.storing import store
from tournaments.brackets.services.entries.seating import discard_drafts
from tournaments.brackets.services.lifecycle.running import new_seed
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.core.refusals import Conflict, Invalid, invalid
from tournaments.formats import draws
from tournaments.formats import stage as pure
from tournaments.formats.fixtures import Seed, Source
from tournaments.formats.repeats import broken_rules
from tournaments.formats.swiss import Relaxation

_WARNINGS = {
    Relaxation.REMATCH: gettext_lazy("%(first)s and %(second)s have already met."),
    Relaxation.SECOND_BYE: gettext_lazy("%(first)s has already had a bye."),
    Relaxation.KEPT_APART: gettext_lazy("%(first)s and %(second)s are to be kept apart."),
}


def publish(actor: User, tournament: Tournament) -> None:
    """From now on the draw is stored for good, and its matches open."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        stage = _stage_with_draft(edit)
        drafts = Pairing.objects.filter(stage=stage).drafts()
        what = "publish.stage" if stage.status == Stage.Status.DRAFT else "publish.round"
        number = drafts[0].round
        drafts.update(release=Pairing.Release.PUBLISHED)
        stage.status = Stage.Status.RUNNING
        stage.save(update_fields=["status"])
        edit.log(what, stage=stage.number, round=number)
        edit.wake()


def redraw(actor: User, tournament: Tournament, seed: str = "") -> None:
    """Only the first draw is by lot, and gets a new seed. Any later one merely loses its swaps."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        stage = _stage_with_draft(edit)
        if stage.number == 1 and stage.status == Stage.Status.DRAFT:
            _reseed(edit.tournament, seed or new_seed())
        elif seed:
            raise invalid("seed", _("This draw follows from results, so it has no seed."))
        discard_drafts(edit)
        edit.log("redraw")


def swap(actor: User, first: Entry, second: Entry) -> None:
    """To give a player a bye, swap them with someone who has one."""
    with lock_event(first.tournament_id, actor, Role.OWNER) as edit:
        first, second = edit.entry(first), edit.entry(second)
        sheet = sheet_of(_stage_with_draft(edit))
        store(edit, sheet, _swapped(sheet, first, second))
        edit.log("swap", first=first, second=second)


def swap_warnings(actor: User, first: Entry, second: Entry) -> list[str]:
    """The rules of pairing that this swap would break. Nothing is changed."""
    with lock_event(first.tournament_id, actor, Role.OWNER) as edit:
        sheet = sheet_of(_stage_with_draft(edit))
        swapped = _swapped(sheet, edit.entry(first), edit.entry(second))
        already = list(broken_rules(sheet.facts, _drafted(sheet)))
        broken = [each for each in broken_rules(swapped, _drafted(sheet)) if each not in already]
        entries = Entry.objects.select_related("player").in_bulk(pk for _rule, pks in broken for pk in pks)
        return [
            _WARNINGS[rule] % {"first": entries[pks[0]], "second": entries[pks[-1]]} for rule, pks in broken
        ]


def _drafted(sheet: Sheet) -> dict[str, Row]:
    return {key: row for key, row in sheet.rows.items() if row.release == Pairing.Release.DRAFT}


def _swapped(sheet: Sheet, first: Entry, second: Entry) -> pure.Stage:
    seated = {entry for row in _drafted(sheet).values() for entry in (row.entry0_id, row.entry1_id)}
    if first == second or not {first.pk, second.pk} <= seated:
        raise Invalid(_("Choose two different players from the unpublished draw."))
    if sheet.stage.status == Stage.Status.DRAFT:
        return draws.swap(sheet.facts, first.pk, second.pk)
    return _swapped_in_round(sheet, first, second)


def _stage_with_draft(edit: Edit) -> Stage:
    stage = current_stage(edit.tournament)
    if stage is None or not Pairing.objects.filter(stage=stage).drafts().exists():
        raise Conflict(_("No draw is waiting to be published."), "no_draft")
    return stage


def _reseed(tournament: Tournament, seed: str) -> None:
    tournament.seed = seed
    try:
        tournament.clean_fields(exclude=["owner"])
    except ValidationError:
        raise invalid("seed", _("A seed has up to 64 letters, digits, dashes and underscores.")) from None
    tournament.save(update_fields=["seed"])


def _swapped_in_round(sheet: Sheet, first: Entry, second: Entry) -> pure.Stage:
    """Earlier rounds refer to the stage's seats, so a later round swaps within its own fixtures."""
    one, other = (Seed(sheet.facts.seats.index(entry.pk) + 1) for entry in (first, second))
    exchange: dict[Source, Source] = {one: other, other: one}
    fixtures = []
    for fixture in sheet.facts.fixtures:
        left, right = (exchange.get(source, source) for source in fixture.sources)
        is_draft = sheet.rows[fixture.key].release == Pairing.Release.DRAFT
        fixtures.append(replace(fixture, sources=(left, right)) if is_draft else fixture)
    return replace(sheet.facts, fixtures=tuple(fixtures))
