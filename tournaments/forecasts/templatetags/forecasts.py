from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from tournaments.brackets.models import Pairing, Tournament
from tournaments.core.refusals import Refusal
from tournaments.forecasts.selectors import finish

#: With more pairings, a forecast is too slow to come with every look at a busy page.
MOST_AT_A_GLANCE = 600

register = template.Library()


@register.filter
def chance(share: float) -> str:
    """Only what is certain is shown as 0 or 100."""
    if share <= 0:
        return "–"
    if share < 0.001:
        return _("under %(figure)s%%") % {"figure": number_format(0.1, 1)}
    figure = 100 * share if share > 1 - 1e-9 else min(100 * share, 99)
    return _("%(figure)s%%") % {
        "figure": number_format(round(figure, 1), 1) if figure < 10 else round(figure)
    }


@register.filter
def clock(moment: datetime) -> str:
    """With its day, unless that is today or the small hours after it."""
    local = timezone.localtime(moment)
    days = (local.date() - timezone.localdate()).days
    time = date_format(local, "H:i")
    if days == 0 or (days == 1 and local.hour < 5):
        return time
    return _("%(time)s on %(day)s") % {"time": time, "day": date_format(local, "MONTH_DAY_FORMAT")}


@register.filter
def hours(minutes: int) -> str:
    whole, rest = divmod(5 * round(minutes / 5) or minutes, 60)
    words = (
        _("%(hours)s h %(minutes)s min")
        if whole and rest
        else _("%(hours)s h")
        if whole
        else _("%(minutes)s min")
    )
    return words % {"hours": whole, "minutes": rest}


@register.simple_tag
def finish_at_a_glance(tournament: Tournament) -> finish.Outlook | None:
    if Pairing.objects.filter(tournament=tournament).count() > MOST_AT_A_GLANCE:
        return None
    try:
        return finish.of_event(tournament, cuts=())
    except Refusal:
        return None
