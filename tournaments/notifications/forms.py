from datetime import datetime
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.refusals import Invalid
from tournaments.notifications.selectors.preferences import time_zones


def read_time(text: str, zone: str = "") -> datetime:
    """A time as a browser's input sends it. One that the change of clocks skips or repeats is refused."""
    if zone and zone not in time_zones():
        raise Invalid(_("Choose your time zone from the list."))
    with timezone.override(ZoneInfo(zone) if zone else timezone.get_current_timezone()):
        try:
            time: datetime = forms.DateTimeField().clean(text)
        except ValidationError as error:
            if error.code == "ambiguous_timezone":
                raise Invalid(
                    _("The clocks change at that hour, so it could be misread. Choose another.")
                ) from None
            raise Invalid(_("Give a date and a time of day.")) from None
    return time
