"""A season's race as lines, and its scheme in words."""

from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.brackets.models import Tournament
from tournaments.core.charts import Chart, chart_of
from tournaments.formats.points import Scheme
from tournaments.seasons.selectors.tables import Row

LEADERS = 5

_FOR_A_WIN = {
    "flat": gettext_lazy("Points for a win: %(points)s."),
    "length": gettext_lazy("Points for a win: %(points)s times the match length."),
    "root_length": gettext_lazy("Points for a win: %(points)s times the square root of the match length."),
}
_FOR_PLACES = {
    "flat": gettext_lazy("Points for the first places: %(points)s."),
    "field": gettext_lazy("Points for the first places: %(points)s, each times the number of players."),
    "log2_field": gettext_lazy(
        "Points for the first places: %(points)s, each times log₂ of the number of players."
    ),
}


def race_of(rows: Sequence[Row], events: Sequence[Tournament], scheme: Scheme) -> Chart | None:
    def line(row: Row) -> list[float | None]:
        earned = {part.event.pk: part.earning.total for part in row.parts}
        totals = [earned.get(event.pk, 0) for event in events]
        return [sum(sorted(totals[:count], reverse=True)[: scheme.best]) for count in range(len(events) + 1)]

    return chart_of([(row.name, line(row)) for row in rows[:LEADERS]])


def scheme_in_words(scheme: Scheme) -> list[str]:
    best = scheme.best or 0
    sentences = {
        _("Points for playing in an event: %(points)s.") % {"points": _figure(scheme.attend)}: scheme.attend,
        _FOR_A_WIN[scheme.win_by] % {"points": _figure(scheme.win)}: scheme.win,
        _FOR_PLACES[scheme.places_by] % {"points": " · ".join(map(_figure, scheme.places))}: scheme.places,
        _("Those who share a place share the points of those places."): scheme.places,
        ngettext("Each player's best event counts.", "Each player's best %(count)s events count.", best)
        % {"count": best}: best,
        _("Byes and walkovers earn nothing, and an event counts once it is over."): True,
    }
    return [sentence for sentence, holds in sentences.items() if holds]


def _figure(number: float) -> str:
    return number_format(f"{number:.4g}")
