"""An event takes the changes to its presets only when its director asks, having seen what they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from django.utils.translation import gettext as _

from engine.rules.rules import Goal
from engine.rules.variants import variant_named
from players.models import User
from tournaments.brackets.models import Pairing, Stage, Tournament
from tournaments.brackets.schedule import RoundTerms, Schedule
from tournaments.brackets.selectors.copies import copies_in
from tournaments.brackets.selectors.pairings import has_fixed_terms
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.specs import check_entered_bots, read_stages
from tournaments.brackets.selectors.stages import spec_of
from tournaments.brackets.services.locking import lock_event
from tournaments.core.refusals import Conflict
from tournaments.formats.fixtures import Fixture
from tournaments.matches.models import Preset
from tournaments.matches.terms import Terms
from tournaments.matches.wording import time_for_a_move


@dataclass(frozen=True, slots=True)
class Difference:
    preset: str  # its name
    rule: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Offer:
    differences: Sequence[Difference]  # none when the event's copies are up to date
    kept: Sequence[str]  # the rounds that have begun, and keep the old rules
    token: str
    schedules: Sequence[Schedule]


def offer(tournament: Tournament) -> Offer:
    """Raises `Invalid` if the event could not be played to a preset as it now is."""
    stages, copies = list(tournament.stages.all()), copies_in(tournament)
    for slug in Preset.objects.filter(slug__in=copies).values_list("slug", flat=True):
        del copies[slug]
    plans = read_stages([spec_of(stage) for stage in stages], tournament.preset, tournament.length, copies)
    differences: list[Difference] = []
    kept: list[str] = []
    schedules = []
    for stage, plan in zip(stages, plans, strict=True):
        was = Schedule.from_json(stage.schedule)
        begun = _begun_rounds(stage, was)
        schedules.append(replace(plan.schedule, begun=tuple(begun)))
        kept += begun.values()
        for old, new in zip(was.all_terms, plan.schedule.all_terms, strict=True):
            differences += _differences(old, new)
    token = sha256(repr(schedules).encode()).hexdigest()[:32]
    return Offer(list(dict.fromkeys(differences)), kept, token, schedules)


def take(actor: User, tournament: Tournament, token: str) -> Offer:
    """`token` is that of the offer which the director saw."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        edit.require_unfinished()
        offered = offer(edit.tournament)
        if not offered.differences:
            raise Conflict(_("The event already has the presets' latest rules."), "unchanged")
        if token != offered.token:
            raise Conflict(_("The event has moved on since that preview. Look at it again."), "stale_preview")
        check_entered_bots(edit.tournament, offered.schedules)
        for stage, schedule in zip(edit.tournament.stages.all(), offered.schedules, strict=True):
            stage.schedule = schedule.to_json()
            stage.save(update_fields=["schedule"])
        edit.log("settings.new_rules")
        return offered


def _begun_rounds(stage: Stage, schedule: Schedule) -> dict[RoundTerms, str]:
    """Each with the terms that it has now, and its title. A round is never played to two sets of rules."""
    rounds: dict[RoundTerms, str] = {}
    for title, stored in (
        Pairing.objects.filter(has_fixed_terms(), stage=stage).current().values_list("title", "fixture")
    ):
        fixture = Fixture.from_json(stored)
        rounds.setdefault(
            RoundTerms(schedule.terms_for(fixture), fixture.section, round=fixture.round), title
        )
    return rounds


def _differences(old: Terms, new: Terms) -> Iterator[Difference]:
    before, after = _in_words(old), _in_words(new)
    yield from (
        Difference(new.name, rule, before[rule], after[rule])
        for rule in before
        if before[rule] != after[rule]
    )
    if old.rules.start and new.rules.start and old.rules.start != new.rules.start:
        yield Difference(new.name, _("Starting position"), _("The preset's own"), _("A different one"))


def _in_words(terms: Terms) -> dict[str, str]:
    rules = terms.rules
    switches = {
        _("Cube"): rules.cube,
        _("Crawford rule"): rules.crawford,
        _("Jacoby rule"): rules.jacoby,
        _("Gammons"): rules.gammons,
        _("A point for each checker"): rules.per_checker,
    }
    return {
        _("Name"): terms.name,
        _("Game"): ", ".join(variant_named(slug).name for slug in rules.games),
        _("Length"): _("One game") if rules.goal is Goal.SINGLE else str(rules.length),
        **{name: _("On") if is_on else _("Off") for name, is_on in switches.items()},
        _("Highest cube"): str(rules.cube_limit or _("No limit")),
        _("Starting position"): _("The preset's own") if rules.start else _("The game's usual"),
        _("Clock"): _clock_in_words(terms),
    }


def _clock_in_words(terms: Terms) -> str:
    if (clock := terms.clock) is None:
        return _("None")
    if terms.is_slow:
        return time_for_a_move(clock)
    return _("%(delay)s s a move and %(per_point)s s a point") % {
        "delay": clock.delay,
        "per_point": clock.per_point,
    }
