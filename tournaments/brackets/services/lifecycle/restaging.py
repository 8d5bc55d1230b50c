"""What may still change in the stages of an event that has started."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.brackets.audit.reading import in_words
from tournaments.brackets.models import Pairing, Stage, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.pairings import has_fixed_terms
from tournaments.brackets.selectors.specs import StagePlan, check_size
from tournaments.brackets.selectors.stages import current_stage, sheet_of
from tournaments.brackets.services.entries.seating import discard_drafts
from tournaments.brackets.services.locking import Edit
from tournaments.core.names import name_in_words
from tournaments.core.refusals import Conflict
from tournaments.formats import stage as pure
from tournaments.formats.fixtures import Fixture
from tournaments.formats.forecast import forecast
from tournaments.formats.repeats import repeats_ahead
from tournaments.formats.settings import MAX_FIELD, Format, Impossible
from tournaments.formats.swiss import rounds_paired, total_rounds

#: The options of a format that can change until its stage is over.
ADJUSTABLE = ("rounds", "strike_leavers")


def checked(stored: Sequence[Stage], plans: Sequence[StagePlan]) -> list[StagePlan]:
    """A director who is running late can shorten the later rounds, or play fewer. What has begun stands."""
    if len(stored) != len(plans):
        raise _structure_is_fixed()
    _check_size(stored, plans)
    return [_checked(stage, plan) for stage, plan in zip(stored, plans, strict=True)]


def too_late(field: str, detail: str) -> Conflict:
    return Conflict(detail, "started", {field: [detail]})


def repeats_warning(tournament: Tournament, plans: Sequence[StagePlan]) -> list[str]:
    """Before these stages are saved."""
    rounds = _rounds_with_repeats(tournament, plans)
    return [in_words("pairing.repeats_ahead", {"rounds": rounds})] if rounds else []


def apply(edit: Edit, plans: Sequence[StagePlan]) -> None:
    """Also before they are saved. An unpublished round was paired with the old number of rounds in view."""
    if rounds := _rounds_with_repeats(edit.tournament, plans):
        edit.note("pairing.repeats_ahead", rounds=rounds)
    if _resized_swiss(edit.tournament, plans):
        discard_drafts(edit)


def _checked(stage: Stage, plan: StagePlan) -> StagePlan:
    adjustable = () if stage.status == Stage.Status.FINISHED else ADJUSTABLE
    if (
        replace(stage.settings, **{name: getattr(plan.settings, name) for name in adjustable})
        != plan.settings
    ):
        raise _structure_is_fixed()
    if plan.settings.rounds != stage.settings.rounds and stage.is_public:
        _check_rounds(stage, plan)
    was = Schedule.from_json(stage.schedule)
    schedule = replace(plan.schedule, begun=was.begun)
    fixed = Pairing.objects.filter(has_fixed_terms(), stage=stage).current()
    for title, stored_fixture in fixed.values_list("title", "fixture"):
        fixture = Fixture.from_json(stored_fixture)
        if was.terms_for(fixture) != schedule.terms_for(fixture):
            detail = _("That would change the rules of a match that has begun (%(title)s).")
            raise too_late("stages", detail % {"title": name_in_words(title)})
    return replace(plan, schedule=schedule)


def _check_size(stored: Sequence[Stage], plans: Sequence[StagePlan]) -> None:
    """Only more rounds can make an event larger. A field that cannot play them is refused elsewhere."""
    chain = [plan.settings for plan in plans]
    if any((new.rounds or 0) > (old.settings.rounds or 0) for old, new in zip(stored, chain, strict=True)):
        with suppress(Impossible):
            check_size(forecast(chain, min(stored[0].tournament.entries.count(), MAX_FIELD)))


def _structure_is_fixed() -> Conflict:
    detail = _(
        "Once the event has started, only its stages' lengths and presets can change, and in a stage "
        "that is not over the number of rounds and what a leaver's results count for."
    )
    return too_late("stages", detail)


def _check_rounds(stage: Stage, plan: StagePlan) -> None:
    facts = replace(sheet_of(stage, drafts=False).facts, settings=plan.settings)
    if total_rounds(facts) < (paired := rounds_paired(facts)):
        detail = _("Round %(round)s has been paired, so the Swiss cannot end before it.")
        raise too_late("stages", detail % {"round": paired})


def _resized_swiss(tournament: Tournament, plans: Sequence[StagePlan]) -> pure.Stage | None:
    """The Swiss that is being played, as it would be, if its number of rounds changes."""
    stage = current_stage(tournament)
    if stage is None or not stage.seats or stage.settings.format is not Format.SWISS:
        return None
    settings = plans[stage.number - 1].settings
    return (
        None
        if settings.rounds == stage.settings.rounds
        else replace(sheet_of(stage, drafts=False).facts, settings=settings)
    )


def _rounds_with_repeats(tournament: Tournament, plans: Sequence[StagePlan]) -> int | None:
    facts = _resized_swiss(tournament, plans)
    return total_rounds(facts) if facts and repeats_ahead(facts) else None
