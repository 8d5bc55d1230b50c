"""Making an event and changing its settings."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import User
from tournaments.brackets.event_templates import TEMPLATES
from tournaments.brackets.models import Entry, Pairing, Play, Stage, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.pairings import has_begun
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.specs import StagePlan, check_bots, read_chain, read_stages
from tournaments.brackets.selectors.stages import spec_of
from tournaments.brackets.services.entries.seating import fill_places
from tournaments.brackets.services.locking import Edit, announce_list, lock_event
from tournaments.brackets.services.phrases import Phrase, phrase
from tournaments.core.refusals import Conflict, Forbidden, Invalid, invalid
from tournaments.formats.fixtures import Fixture
from tournaments.formats.settings import Format, Settings

FIXED_AT_START = ("slug", "preset", "length", "seed", "rated", "check_in")
SETTINGS = (
    *("name", "description", "starts_at", "play", "auto_publish", "registration_open", "capacity"),
    *("re_entries", "player_reports", "tables", "lateness", "round_time", "patience", "bot_pace"),
    *FIXED_AT_START,
)

Specs = Sequence[Mapping[str, Any]]

_KNOCKOUT: Specs = [{"format": Format.SINGLE_ELIMINATION.value}]
_SLUG_TAKEN = gettext_lazy("Another event has that slug.")


def create(
    actor: User, settings: Mapping[str, Any], stages: Specs | None = None, template: str = ""
) -> Tournament:
    """What is given overrides the template. With neither stages nor a template, it is a knock-out."""
    require_organiser(actor)
    if template:
        settings, stages = _from_template(template, settings, stages)
    tournament = _with_settings(Tournament(owner=actor), settings)
    plans = _plans(tournament, _KNOCKOUT if stages is None else stages)
    with transaction.atomic():
        _save(tournament)
        _store_stages(tournament, plans)
        Edit(tournament, actor, Role.OWNER).log("create")
        announce_list()
    return tournament


def require_organiser(actor: User) -> None:
    if not actor.may_organise:
        raise Forbidden(_("Only an organiser can create an event."))


def check(settings: Mapping[str, Any], stages: Specs | None, tournament: Tournament | None = None) -> None:
    """Raise what `create` or `update` would, and change nothing."""
    if tournament is None:
        _plans(_with_settings(Tournament(), settings), _KNOCKOUT if stages is None else stages)
    else:
        _revised(tournament, settings, stages)


def update(
    actor: User, tournament: Tournament, settings: Mapping[str, Any], stages: Specs | None = None
) -> Tournament:
    """Settings about matches apply to those that open from now on."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        old = edit.tournament
        edit.tournament, plans = _revised(old, settings, stages)
        changed = [name for name in SETTINGS if getattr(old, name) != getattr(edit.tournament, name)]
        _save(edit.tournament)
        if plans is not None:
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
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        if edit.tournament.status != Tournament.Status.OPEN:
            raise Conflict(
                _("An event that has started is kept for the record. Close it instead."), "started"
            )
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
    return tournament


def _revised(
    old: Tournament, settings: Mapping[str, Any], stages: Specs | None
) -> tuple[Tournament, list[StagePlan] | None]:
    """The event as it would be, and its new stages if they change."""
    new = _with_settings(copy(old), settings)
    stored = list(old.stages.all())
    specs = [spec_of(stage) for stage in stored]
    restaged = stages is not None and read_chain(stages) != read_chain(specs)
    if old.status != Tournament.Status.OPEN:
        fixed = [name for name in FIXED_AT_START if getattr(old, name) != getattr(new, name)]
        if fixed:
            raise _too_late(
                fixed[0], _("'%(fixed)s' cannot change once the event has started.") % {"fixed": fixed[0]}
            )
    if not restaged and (old.preset, old.length) == (new.preset, new.length):
        _check_lateness(new, [stage.settings for stage in stored])
        return new, None
    plans = _plans(new, specs if stages is None else stages)
    if old.status != Tournament.Status.OPEN:
        _check_only_rounds_to_come_change(stored, plans)
    bots = old.entries.filter(status__in=(Entry.Status.ENTERED, Entry.Status.WAITING)).exclude(
        player__bot_level=""
    )
    check_bots(
        set(bots.values_list("player__bot_level", flat=True)), [plan.schedule for plan in plans], "preset"
    )
    return new, plans


def _check_only_rounds_to_come_change(stored: Sequence[Stage], plans: Sequence[StagePlan]) -> None:
    """A director who is running late can shorten the later rounds."""
    if [stage.settings for stage in stored] != [plan.settings for plan in plans]:
        raise _too_late(
            "stages", _("Once the event has started, only its stages' lengths and presets can change.")
        )
    for stage, plan in zip(stored, plans, strict=True):
        was = Schedule.from_json(stage.schedule)
        fixed = Pairing.objects.filter(has_begun() | Q(match__isnull=False), stage=stage).current()
        for title, stored_fixture in fixed.values_list("title", "fixture"):
            fixture = Fixture.from_json(stored_fixture)
            if was.terms_for(fixture) != plan.schedule.terms_for(fixture):
                raise _too_late(
                    "stages",
                    _("That would change the rules of a match that has begun (%(title)s).")
                    % {"title": title},
                )


def _too_late(field: str, detail: str) -> Conflict:
    return Conflict(detail, "started", {field: [detail]})


def _plans(tournament: Tournament, specs: Specs) -> list[StagePlan]:
    plans = read_stages(specs, tournament.preset, tournament.length)
    _check_lateness(tournament, [plan.settings for plan in plans])
    return plans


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
    if name in ("stages", "description"):
        return phrase(f"setting.{name}")
    return phrase("setting.value", name=name, value=str(getattr(tournament, name)))
