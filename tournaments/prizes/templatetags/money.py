from decimal import Decimal

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.formats.fixtures import Section
from tournaments.formats.prizes import Award

register = template.Library()

FLIGHT_NAMES = {
    Section.MAIN: gettext_lazy("Main draw"),
    Section.CONSOLATION: gettext_lazy("Consolation"),
    Section.LAST_CHANCE: gettext_lazy("Last chance"),
}


@register.filter
def money(amount: Decimal | str, currency: str = "") -> str:
    figure = floatformat(amount, "-2g")
    return _("%(amount)s\xa0%(currency)s") % {"amount": figure, "currency": currency} if currency else figure


@register.filter
def flight_of(award: Award) -> str:
    return str(FLIGHT_NAMES[award.flight]) if award.flight else _("Qualifier")
