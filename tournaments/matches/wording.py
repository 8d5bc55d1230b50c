"""A match's terms and colours, in words for people."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from engine.rules.rules import Goal, Rules
from engine.rules.variants import variant_named
from tournaments.core.names import name_in_words
from tournaments.matches.terms import Terms, TimeControl


def colours() -> tuple[str, str]:
    """By seat."""
    return pgettext("checkers", "White"), pgettext("checkers", "Black")


def describe_terms(terms: Terms) -> str:
    """For example `Backgammon to 7 points, cube, Crawford, 12 s a move and 14 min`."""
    rules = terms.rules
    variants = [variant_named(slug) for slug in rules.games]
    parts = [
        _length(rules)
        % {"games": "/".join(name_in_words(variant.name) for variant in variants), "length": rules.length},
        rules.start and _("own starting position"),
        rules.cube
        and (_("cube up to %(limit)d") % {"limit": rules.cube_limit} if rules.cube_limit else _("cube")),
        not rules.cube and any(variant.cube for variant in variants) and _("no cube"),
        rules.crawford and _("Crawford"),
        rules.jacoby and _("Jacoby"),
        not rules.gammons and any(variant.best_win > 1 for variant in variants) and _("no gammons"),
        rules.per_checker and _("a point a checker"),
        _clock(terms),
    ]
    return ", ".join(part for part in parts if isinstance(part, str))


def time_for_a_move(clock: TimeControl) -> str:
    """Of a slow match."""
    hours = clock.delay // 3600
    if hours % 24:
        return ngettext("%(count)d hour a move", "%(count)d hours a move", hours) % {"count": hours}
    return ngettext("%(count)d day a move", "%(count)d days a move", hours // 24) % {"count": hours // 24}


def _clock(terms: Terms) -> str | None:
    if (clock := terms.clock) is None:
        return None
    if terms.is_slow:
        return time_for_a_move(clock)
    minutes = f"{round(clock.per_point * terms.rules.length / 60, 1):g}"
    return _("%(delay)s s a move and %(reserve)s min") % {"delay": clock.delay, "reserve": minutes}


def _length(rules: Rules) -> str:
    if rules.goal is Goal.POINTS:
        return ngettext("%(games)s to %(length)d point", "%(games)s to %(length)d points", rules.length)
    if rules.length == 1:
        return _("%(games)s, one game")
    return ngettext("%(games)s, %(length)d game", "%(games)s, %(length)d games", rules.length)
