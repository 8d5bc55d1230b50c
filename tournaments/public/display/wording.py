"""Settings in a player's words."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.rules.rules import Goal
from tournaments.brackets.models import Play, Sides, Stage, Tournament
from tournaments.brackets.models.tournaments import DEFAULT_PATIENCE
from tournaments.core.names import name_in_words
from tournaments.formats.purse import Purse
from tournaments.formats.settings import Format, Settings
from tournaments.matches.terms import Terms
from tournaments.prizes.templatetags.money import money


def length_of(terms: Terms) -> str:
    length = terms.rules.length
    if terms.rules.goal is Goal.POINTS:
        return ngettext("%(count)s point", "%(count)s points", length) % {"count": length}
    if terms.rules.goal is Goal.GAMES and length > 1:
        return ngettext("%(count)s game", "%(count)s games", length) % {"count": length}
    return _("one game")


def in_turn(names: Iterable[str]) -> str:
    first, *rest = list(names) or [""]
    for name in rest:
        first = _("%(first)s, then %(next)s") % {"first": first, "next": name}
    return first


def formats_of(stages: Iterable[Stage]) -> str:
    """Such as "Round robin, then single elimination"."""
    first, *rest = [stage.settings.format.label for stage in stages] or [""]
    later = (
        label.lower().replace("swiss", "Swiss") if (name := name_in_words(label)) == label else name
        for label in rest
    )
    return in_turn([name_in_words(first), *later])


def details_of(settings: Settings) -> str:
    kind = settings.format
    advance = (
        _("the top %(count)s of each group go on") if settings.groups > 1 else _("the top %(count)s go on")
    )
    rounds, lives = settings.rounds or 0, settings.lives
    first_match = kind is Format.CONSOLATION and not settings.progressive
    replayed = kind is Format.DOUBLE_ELIMINATION and settings.replay_final
    details = {
        _("later losers enter the consolation too"): settings.progressive,
        _("lose your first match and you enter the consolation"): first_match,
        _("an optional last chance"): settings.last_chance,
        _("a third-place match"): settings.third_place,
        _("the final is replayed if the unbeaten player loses it"): replayed,
        ngettext("%(count)s group", "%(count)s groups", settings.groups)
        % {"count": settings.groups}: settings.groups > 1,
        _("everyone meets twice"): settings.double,
        _("round by round"): settings.by_rounds,
        ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}: rounds,
        ngettext("%(count)s life", "%(count)s lives", lives) % {"count": lives}: kind is Format.LIVES_SWISS,
        _("a knock-out of %(size)s starts whenever it is full, and its winner takes a seat in the next stage")
        % {"size": settings.size}: kind is Format.QUALIFIER,
        ngettext("a player may hold %(count)s seat", "a player may hold %(count)s seats", settings.seats)
        % {"count": settings.seats}: kind is Format.QUALIFIER,
        _("paired as players come free"): settings.continuous,
        advance % {"count": settings.advance}: settings.advance,
        _("whoever leaves before half their matches is struck from the table"): settings.strike_leavers,
    }
    if scoring := settings.scoring:
        points = {name: number_format(f"{value:g}") for name, value in asdict(scoring).items()}
        details |= {
            _("points: %(win)s for a win and %(loss)s for a loss") % points: True,
            _("%(lower_pr)s for the lower PR") % points: bool(scoring.lower_pr),
            _("%(walkover)s for a walkover or a bye") % points: True,
        }
    return "; ".join(text for text, holds in details.items() if holds)


def sides_of(tournament: Tournament) -> str:
    if tournament.sides == Sides.PAIR:
        return _("Two partners play each match together, and it is not rated.")
    if tournament.sides == Sides.SINGLE:
        return ""
    return ngettext(
        "Teams meet on %(count)s board.",
        "Teams meet on %(count)s boards. A level encounter is half a win, or in a knock-out has a decider.",
        tournament.boards,
    ) % {"count": tournament.boards}


def conditions_of(tournament: Tournament) -> list[str]:
    """What an event asks of those who enter."""
    purse, admission = Purse.from_json(tournament.purse or {}), tournament.admission
    conditions = {
        _("The entry fee is %(fee)s.") % {"fee": money(purse.fee, purse.currency)}: purse.fee,
        _("The director approves each entry."): admission == Tournament.Admission.APPROVAL,
        _("Entry is by invitation."): admission == Tournament.Admission.INVITATION,
        _("It is for the club's members."): admission == Tournament.Admission.MEMBERS,
        _("The lowest rating is %(rating)s.") % {"rating": tournament.min_rating}: tournament.min_rating,
        _("The highest rating is %(rating)s.") % {"rating": tournament.max_rating}: tournament.max_rating,
        _("Programs may play."): tournament.engines,
    }
    return [text for text, holds in conditions.items() if holds]


def time_limits_of(tournament: Tournament) -> list[str]:
    """What costs a player points or a match, besides the clock."""
    online, limits = tournament.play == Play.HOSTED, []
    if tournament.round_time:
        limits.append(_("Each round has %(time)s.") % {"time": _span(tournament.round_time)})
    if tournament.deadline:
        day = date_format(timezone.localtime(tournament.deadline), "DATETIME_FORMAT")
        limits.append(_("Every match must be over by %(time)s.") % {"time": day})
    if online and (tournament.round_time or tournament.deadline):
        limits.append(_("An unfinished match then goes to whoever leads, or alone was ready."))
    if online and tournament.lateness:
        limits.append(_("For every 5 minutes that you are late to press Ready, your opponent gets a point."))
    if online and (
        patience := tournament.patience
        or (not (tournament.round_time or tournament.deadline) and DEFAULT_PATIENCE)
    ):
        limits.append(
            _("While no clock runs, keeping your opponent waiting for %(patience)s loses the match.")
            % {"patience": _span(patience)}
        )
    return limits


def _span(time: timedelta) -> str:
    start = datetime(2001, 1, 1, tzinfo=UTC)
    return timesince(start, start + time, depth=3)
