"""Why one of two level players is above the other."""

from django.utils.translation import gettext_lazy as _

from tournaments.brackets.models import Entry
from tournaments.formats.settings import TieBreak
from tournaments.formats.tie_breaks import Margin

_WHY = {
    TieBreak.HEAD_TO_HEAD: _(
        "%(upper)s is above %(lower)s on the matches between those who are level: won %(own)s to %(next)s."
    ),
    TieBreak.BUCHHOLZ: _(
        "%(upper)s is above %(lower)s for meeting stronger opponents, who won %(own)s matches to %(next)s."
    ),
    TieBreak.BUCHHOLZ_CUT: _(
        "%(upper)s is above %(lower)s for meeting stronger opponents: "
        "without the weakest, they won %(own)s matches to %(next)s."
    ),
    TieBreak.SONNEBORN_BERGER: _(
        "%(upper)s is above %(lower)s for beating stronger opponents, who won %(own)s matches to %(next)s."
    ),
    TieBreak.POINT_DIFFERENCE: _(
        "%(upper)s is above %(lower)s on points won less points lost: %(own)s to %(next)s."
    ),
    TieBreak.BOARDS_WON: _("%(upper)s is above %(lower)s on boards won: %(own)s to %(next)s."),
    TieBreak.MEAN_PR: _("%(upper)s is above %(lower)s for making fewer errors: a PR of %(own)s to %(next)s."),
}


def margin_in_words(margin: Margin, upper: Entry, lower: Entry) -> str:
    figures = {"own": f"{margin.own:g}", "next": f"{margin.next:g}"}
    return _WHY[margin.tie_break] % {"upper": upper, "lower": lower, **figures}
