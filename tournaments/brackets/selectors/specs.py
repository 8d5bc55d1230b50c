"""Reads an organiser's description of the stages, and forecasts what they will take."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from engine.bots.levels import LEVELS, offered
from engine.rules.errors import Refused
from tournaments.brackets import schedule
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.schedule import RoundTerms, Schedule
from tournaments.core.numbers import grouped
from tournaments.core.refusals import Invalid
from tournaments.formats import forecast as forecasting
from tournaments.formats.fixtures import Section
from tournaments.formats.settings import MAX_STAGES, Format, Impossible, Settings, check_chain
from tournaments.matches.models import Preset
from tournaments.matches.terms import Terms

MAX_MATCHES = 40_000
MAX_ROUND_RULES = 32
MAX_ROUND = 999
_RULE_KEYS = ("section", "from_final", "round", "preset", "length")

Copies = Mapping[str, Terms]


@dataclass(frozen=True, slots=True)
class StagePlan:
    settings: Settings
    schedule: Schedule


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Turn the formats' refusal into ours, naming the field as the API does: `stages.0.rounds`."""
    try:
        yield
    except Impossible as error:
        field = ".".join(part for part in (place, error.field) if part)
        raise Invalid(error.reason, fields={field: [error.reason]} if field else None) from None


def read_stages(specs: object, preset: str, length: int | None, copies: Copies) -> list[StagePlan]:
    """`preset` and `length` are the event's, which a stage or a round may override.

    A preset is read from the site only if it is not among `copies`.
    """
    with blaming(""):
        event_terms = _terms(None, {"preset": preset, "length": length}, copies)
    plans = []
    for index, (settings, asked) in enumerate(read_chain(specs)):
        with blaming(f"stages.{index}"):
            plans.append(StagePlan(settings, _schedule(asked, settings, event_terms, copies)))
    return plans


def forecast_specs(specs: object, entrants: int) -> list[forecasting.Forecast]:
    chain = [settings for settings, _ in read_chain(specs)]
    with blaming(""):
        return forecasting.forecast(chain, entrants)


def forecast(tournament: Tournament, entrants: int | None = None) -> list[forecasting.Forecast]:
    """Rounds and matches for each stage, by default with those who have entered so far."""
    if entrants is None:
        entrants = tournament.entries.filter(status=Entry.Status.ENTERED).count()
    return forecast_specs([stage.options for stage in tournament.stages.all()], entrants)


def check_size(forecasts: Iterable[forecasting.Forecast]) -> None:
    """A draw is stored in one go, and on SQLite every move waits for that."""
    if (matches := sum(each.matches.most for each in forecasts)) > MAX_MATCHES:
        reason = _(
            "That could take %(matches)s matches, and an event can have %(most)s. "
            "Use smaller groups or fewer rounds, or split the field between events."
        ) % {"matches": grouped(matches), "most": grouped(MAX_MATCHES)}
        raise Invalid(reason, "too_many_matches", {"stages": [reason]})


def read_chain(specs: object) -> list[tuple[Settings, Mapping[str, Any]]]:
    """Each stage's settings, and what it asks for in presets and lengths."""
    if not isinstance(specs, list | tuple) or not 1 <= len(specs) <= MAX_STAGES:
        reason = _("An event has a list of 1 to %(most)s stages.") % {"most": MAX_STAGES}
        raise Invalid(reason, fields={"stages": [reason]})
    chain: list[tuple[Settings, Mapping[str, Any]]] = []
    for index, spec in enumerate(specs):
        own = {k: v for k, v in spec.items() if k not in schedule.KEYS} if isinstance(spec, Mapping) else spec
        with blaming(f"stages.{index}"):
            settings = Settings.from_json(own)
        chain.append(
            (settings, {key: spec[key] for key in schedule.KEYS if spec.get(key) not in (None, "", [])})
        )
    try:
        check_chain([settings for settings, _ in chain])
    except Impossible as error:
        raise Invalid(error.reason, fields={"stages": [error.reason]}) from None
    return chain


def check_bots(levels: Iterable[str], schedules: Sequence[Schedule], field: str) -> None:
    """Refuse a bot that could not play every round that it might reach."""
    for level in levels:
        if level not in LEVELS:
            reason = _("A bot's level must be one of: %(levels)s.") % {"levels": ", ".join(LEVELS)}
            raise Invalid(reason, fields={field: [reason]})
        for terms in (terms for each in schedules for terms in each.all_terms):
            if not offered(level, terms.rules):
                reason = _("The %(level)s bot is not offered for %(name)s on this site.") % {
                    "level": level,
                    "name": terms.name,
                }
                raise Invalid(reason, "not_offered", {field: [reason]})


def check_entered_bots(tournament: Tournament, schedules: Sequence[Schedule]) -> None:
    bots = tournament.entries.exclude(status__in=Entry.OUT).exclude(player__bot_level="")
    check_bots(set(bots.values_list("player__bot_level", flat=True)), schedules, "preset")


def _schedule(asked: Mapping[str, Any], settings: Settings, event_terms: Terms, copies: Copies) -> Schedule:
    usual = _terms(event_terms, asked, copies)
    rules = asked.get("by_round", [])
    if not isinstance(rules, list) or len(rules) > MAX_ROUND_RULES:
        raise Impossible(
            _("'by_round' must be a list of at most %(most)s rules.") % {"most": MAX_ROUND_RULES}, "by_round"
        )
    try:
        rounds = tuple(_round_terms(rule, settings, usual, copies) for rule in rules)
    except Impossible as error:
        raise Impossible(error.reason, "by_round") from None
    if len({(rule.section, rule.from_final, rule.round) for rule in rounds}) < len(rounds):
        raise Impossible(_("Two rules are for the same round."), "by_round")
    return Schedule(usual, rounds, asked)


def _round_terms(rule: object, settings: Settings, usual: Terms, copies: Copies) -> RoundTerms:
    if not isinstance(rule, Mapping) or not set(rule) <= set(_RULE_KEYS):
        raise Impossible(
            _("A rule for a round is an object with some of: %(rule_keys)s.")
            % {"rule_keys": ", ".join(_RULE_KEYS)}
        )
    from_final, number = _number(rule, "from_final", 0), _number(rule, "round", 1)
    section = _section(rule.get("section"), settings)
    if from_final is not None and number is not None:
        raise Impossible(_("Name a round by 'round' or by 'from_final', not by both."))
    if from_final is None and number is None and section is None:
        raise Impossible(_("A rule must name a 'round', a 'from_final' or a 'section'."))
    if from_final is not None and settings.format is Format.LIVES_SWISS:
        raise Impossible(_("Nobody knows which round of a lives Swiss will be the last. Use 'round'."))
    return RoundTerms(_terms(usual, rule, copies), section, from_final, number)


def _section(name: object, settings: Settings) -> Section | None:
    if name in (None, ""):
        return None
    sections = _sections_of(settings)
    if name not in sections:
        raise Impossible(
            _("'section' must be one that this stage has: %(sections)s.") % {"sections": ", ".join(sections)}
        )
    return Section(str(name))


def _sections_of(settings: Settings) -> Sequence[Section]:
    is_double = settings.format is Format.DOUBLE_ELIMINATION
    has = {
        Section.MAIN: True,
        Section.THIRD_PLACE: settings.third_place,
        Section.LOWER: is_double,
        Section.FINAL: is_double,
        Section.CONSOLATION: settings.format is Format.CONSOLATION,
        Section.LAST_CHANCE: settings.format is Format.CONSOLATION,  # its rule waits until it is turned on
    }
    return [section for section, present in has.items() if present]


def _number(given: Mapping[str, Any], name: str, least: int) -> int | None:
    value = given.get(name)
    if value is not None and (type(value) is not int or not least <= value <= MAX_ROUND):
        raise Impossible(
            _("'%(name)s' must be a whole number from %(least)s to %(most)s.")
            % {"name": name, "least": least, "most": MAX_ROUND},
            name,
        )
    return value


def _terms(inherited: Terms | None, given: Mapping[str, Any], copies: Copies) -> Terms:
    """Naming a preset brings its own length too, unless a length is named with it."""
    slug, length = given.get("preset"), _number(given, "length", 1)
    terms = inherited if inherited and slug in (None, "") else _preset(slug, copies)
    if terms.rules.can_end_level:
        reason = _(
            "%(name)s is a session that can end level, and every match of an event needs a winner."
        ) % {"name": terms.name}
        raise Impossible(reason, "preset")
    try:
        return terms if length is None else terms.with_length(length)
    except Refused as error:
        raise Impossible(str(error), "length") from None


def _preset(slug: object, copies: Copies) -> Terms:
    if isinstance(slug, str) and slug in copies:
        return copies[slug]
    preset = (
        Preset.objects.filter(slug=slug).first() if isinstance(slug, str) and slug.isprintable() else None
    )
    if preset is None:
        raise Impossible(_("There is no preset %(slug)s.") % {"slug": ascii(str(slug)[:40])}, "preset")
    return preset.terms()
