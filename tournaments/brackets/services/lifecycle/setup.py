"""Making an event and changing its settings."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from django.conf import settings as site
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import User
from tournaments.brackets.event_templates import TEMPLATES
from tournaments.brackets.models import Play, Sides, Stage, Tournament
from tournaments.brackets.selectors.copies import copies_in
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.specs import (
    Copies,
    StagePlan,
    check_entered_bots,
    read_chain,
    read_stages,
)
from tournaments.brackets.selectors.stages import spec_of
from tournaments.brackets.services.entries import admission, sides
from tournaments.brackets.services.entries.seating import fill_places
from tournaments.brackets.services.lifecycle import belonging, restaging
from tournaments.brackets.services.locking import Edit, announce_list, lock_event
from tournaments.brackets.services.phrases import Phrase, phrase
from tournaments.brackets.services.scheduling import last_day
from tournaments.brackets.services.scheduling.calling import in_room
from tournaments.core import languages
from tournaments.core.refusals import Conflict, Forbidden, Invalid, invalid
from tournaments.formats.purse import Purse
from tournaments.formats.settings import TEAM_TIE_BREAKS, Format, Impossible, Settings

FIXED_AT_START = ("slug", "preset", "length", "seed", "rated", "check_in", "sides", "boards")
SETTINGS = (
    *("name", "description", "starts_at", "play", "auto_publish", "registration_open", "capacity"),
    *(
        "re_entries",
        "player_reports",
        "tables",
        "lateness",
        "round_time",
        "patience",
        "bot_pace",
        "show_odds",
        "language",
    ),
    *("club", "season", "weight", "division"),
    *("admission", "min_rating", "max_rating", "engines", "deadline", "purse"),
    *("festival", "priority", "first_table", "line_ups"),
    "auto_start",
    *FIXED_AT_START,
)

Specs = Sequence[Mapping[str, Any]]

_KNOCKOUT: Specs = [{"format": Format.SINGLE_ELIMINATION.value}]
_SLUG_TAKEN = gettext_lazy("Another event has that slug.")


def create(
    actor: User,
    settings: Mapping[str, Any],
    stages: Specs | None = None,
    template: str = "",
    copies: Copies | None = None,
) -> Tournament:
    """What is given overrides the template. With neither stages nor a template, it is a knock-out.

    `copies` stand in for the site's presets of those slugs.
    """
    require_organiser(actor)
    if template:
        settings, stages = _from_template(template, settings, stages)
    tournament = _with_settings(Tournament(owner=actor), settings)
    belonging.check_rights(actor, Tournament(), tournament)
    plans = _plans(tournament, _KNOCKOUT if stages is None else stages, copies)
    with transaction.atomic():
        _save(tournament)
        _store_stages(tournament, plans)
        Edit(tournament, actor, Role.OWNER).log("create")
        announce_list()
    return tournament


def require_organiser(actor: User) -> None:
    if not actor.may_organise:
        raise Forbidden(_("Only an organiser can create an event."))


def check(
    settings: Mapping[str, Any], stages: Specs | None, tournament: Tournament | None = None
) -> list[str]:
    """Raise what `create` or `update` would, and change nothing. Returns any warnings."""
    if tournament is None:
        _plans(_with_settings(Tournament(), settings), _KNOCKOUT if stages is None else stages)
        return []
    plans = _revised(tournament, settings, stages)[1]
    return restaging.repeats_warning(tournament, plans) if plans else []


def update(
    actor: User, tournament: Tournament, settings: Mapping[str, Any], stages: Specs | None = None
) -> Tournament:
    """Settings about matches apply to those that open from now on."""
    with in_room(tournament.festival_id), lock_event(tournament.pk, actor, Role.OWNER) as edit:
        old = edit.tournament
        edit.tournament, plans = _revised(old, settings, stages)
        belonging.check_rights(actor, old, edit.tournament)
        changed = [name for name in SETTINGS if getattr(old, name) != getattr(edit.tournament, name)]
        for step in site.EVENT_SETTINGS_CHECKS:
            import_string(step)(edit.tournament)
        _save(edit.tournament)
        belonging.follow_club(actor, old, edit.tournament)
        belonging.follow_festival(old, edit.tournament)
        if "deadline" in changed:
            last_day.move(edit, old.deadline)
        if plans is not None:
            restaging.apply(edit, plans)
            _store_stages(edit.tournament, plans)
            changed.append("stages")
        if changed:
            edit.log("settings", settings=[_setting(edit.tournament, name) for name in changed])
        if old.status == Tournament.Status.OPEN:
            fill_places(edit)
        elif old.status == Tournament.Status.RUNNING:
            edit.wake()
        return edit.tournament


def delete(actor: User, tournament: Tournament) -> None:
    with in_room(tournament.festival_id), lock_event(tournament.pk, actor, Role.OWNER) as edit:
        if edit.tournament.status != Tournament.Status.OPEN:
            raise Conflict(
                _("An event that has started is kept for the record. Close it instead."), "started"
            )
        for step in site.EVENT_DELETING_CHECKS:
            import_string(step)(edit.tournament)
        edit.tournament.delete()
        announce_list()


def _from_template(
    slug: str, settings: Mapping[str, Any], stages: Specs | None
) -> tuple[Mapping[str, Any], Specs]:
    if slug not in TEMPLATES:
        raise invalid(
            "template", _("The template must be one of: %(templates)s.") % {"templates": ", ".join(TEMPLATES)}
        )
    return {**TEMPLATES[slug].settings, **settings}, TEMPLATES[slug].stages if stages is None else stages


def _with_settings(tournament: Tournament, settings: Mapping[str, Any]) -> Tournament:
    for name, value in settings.items():
        if name not in SETTINGS:
            raise invalid(name, _("An event has no setting '%(name)s'.") % {"name": name})
        setattr(tournament, name, value)
    try:
        tournament.clean_fields(exclude=["owner"])
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Invalid(f"{name}: {messages[0]}", fields=error.message_dict) from None
    if Tournament.objects.filter(slug__iexact=tournament.slug).exclude(pk=tournament.pk).exists():
        raise invalid("slug", str(_SLUG_TAKEN))
    if "language" in settings:
        tournament.language = languages.checked(tournament.language)
    if tournament.auto_start and tournament.starts_at is None:
        raise invalid("starts_at", _("An event that starts by itself needs a time to start at."))
    belonging.settle(tournament)
    belonging.settle_tables(tournament)
    admission.check_settings(tournament)
    if settings.get("purse") is not None:
        tournament.purse = _purse(settings["purse"])
    return tournament


def _purse(given: object) -> dict[str, Any]:
    try:
        return Purse.from_json(given).to_json()
    except Impossible as error:
        raise invalid(f"purse.{error.field}".rstrip("."), error.reason) from None


def _revised(
    old: Tournament, settings: Mapping[str, Any], stages: Specs | None
) -> tuple[Tournament, list[StagePlan] | None]:
    """The event as it would be, and its new stages if they change."""
    new = _with_settings(copy(old), settings)
    stored = list(old.stages.all())
    specs = [spec_of(stage) for stage in stored]
    sides.check_settings(old, new)
    if old.sides != new.sides:
        specs = [{name: value for name, value in spec.items() if name != "tie_breaks"} for spec in specs]
    restaged = old.sides != new.sides or (
        stages is not None and read_chain(_for_sides(new, stages)) != read_chain(specs)
    )
    if old.status != Tournament.Status.OPEN:
        fixed = [name for name in FIXED_AT_START if getattr(old, name) != getattr(new, name)]
        if fixed:
            raise restaging.too_late(
                fixed[0], _("'%(fixed)s' cannot change once the event has started.") % {"fixed": fixed[0]}
            )
    if not restaged and (old.preset, old.length) == (new.preset, new.length):
        _check_lateness(new, [stage.settings for stage in stored])
        return new, None
    plans = _plans(new, specs if stages is None else stages, copies_in(old))
    if old.status != Tournament.Status.OPEN:
        plans = restaging.checked(stored, plans)
    check_entered_bots(old, [plan.schedule for plan in plans])
    return new, plans


def _plans(tournament: Tournament, specs: Specs, copies: Copies | None = None) -> list[StagePlan]:
    plans = read_stages(_for_sides(tournament, specs), tournament.preset, tournament.length, copies or {})
    _check_lateness(tournament, [plan.settings for plan in plans])
    return plans


def _for_sides(tournament: Tournament, specs: Specs) -> Specs:
    """A table of teams has usual tie-breaks of its own."""
    if tournament.sides != Sides.TEAM:
        return specs
    return [
        spec
        if settings.format.is_knockout or spec.get("tie_breaks") is not None
        else {**spec, "tie_breaks": TEAM_TIE_BREAKS}
        for spec, (settings, _asked) in zip(specs, read_chain(specs), strict=True)
    ]


def _check_lateness(tournament: Tournament, stages: Iterable[Settings]) -> None:
    if not tournament.lateness or tournament.play != Play.HOSTED:
        return
    if any(stage.format is Format.ROUND_ROBIN and not stage.by_rounds for stage in stages):
        reason = _("Nobody can be on time for all their matches at once. Play the round robin by rounds.")
        raise invalid("lateness", reason)


def _save(tournament: Tournament) -> None:
    try:
        with transaction.atomic():
            tournament.save()
    except IntegrityError:
        raise invalid("slug", str(_SLUG_TAKEN)) from None


def _store_stages(tournament: Tournament, plans: Sequence[StagePlan]) -> None:
    tournament.stages.filter(number__gt=len(plans)).delete()
    for number, plan in enumerate(plans, start=1):
        stored = {"options": plan.settings.to_json(), "schedule": plan.schedule.to_json()}
        Stage.objects.update_or_create(stored, tournament=tournament, number=number)


def _setting(tournament: Tournament, name: str) -> Phrase:
    if name in ("stages", "description", "purse"):
        return phrase(f"setting.{name}")
    return phrase("setting.value", name=name, value=str(getattr(tournament, name)))
