"""What a director can do with a draw that is not yet published."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Entry, Pairing, Stage, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.stages import Sheet, current_stage, sheet_of
from tournaments.brackets.services.draws.storing import store
from tournaments.brackets.services.entries.seating import discard_drafts
from tournaments.brackets.services.lifecycle.running import new_seed
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.core.refusals import Conflict, Invalid, invalid
from tournaments.formats import draws
from tournaments.formats import stage as pure
from tournaments.formats.fixtures import Seed, Source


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
        drafted = [row for row in sheet.rows.values() if row.release == Pairing.Release.DRAFT]
        seated = {entry for row in drafted for entry in (row.entry0_id, row.entry1_id)}
        if first == second or not {first.pk, second.pk} <= seated:
            raise Invalid(_("Choose two different players from the unpublished draw."))
        if sheet.stage.status == Stage.Status.DRAFT:
            store(edit, sheet, draws.swap(sheet.facts, first.pk, second.pk))
        else:
            store(edit, sheet, _swapped_in_round(sheet, first, second))
        edit.log("swap", first=first, second=second)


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
