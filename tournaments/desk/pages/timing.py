"""When the event will finish, and what would change that."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules.rules import MAX_LENGTH
from tournaments.brackets.models import Play, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.core.refusals import Refusal
from tournaments.desk.pages.base import READ_ONLY, EventPage
from tournaments.forecasts.selectors import finish
from tournaments.forecasts.selectors.room import empty_room
from tournaments.formats.settings import MAX_FIELD

_CLOCK = forms.TimeInput(attrs={"type": "time"})
_BEFORE_THE_START = ("starts_at", "entrants", "length")


class WhatIfForm(forms.Form):
    leave_by = forms.TimeField(label=_("We must leave at"), required=False, widget=_CLOCK)
    starts_at = forms.TimeField(label=_("Start at"), required=False, widget=_CLOCK)
    entrants = forms.IntegerField(label=_("Players"), required=False, min_value=2, max_value=MAX_FIELD)
    length = forms.IntegerField(label=_("Every match to"), required=False, min_value=1, max_value=MAX_LENGTH)
    tables = forms.IntegerField(label=_("Tables"), required=False, min_value=1, max_value=MAX_FIELD)
    minutes_per_point = forms.FloatField(
        label=_("Minutes a point"), required=False, min_value=0.1, max_value=60
    )


class TimingPage(EventPage):
    template = "timing"
    tab = "desk"
    http_method_names = READ_ONLY
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        form = WhatIfForm(self.request.GET)
        unused = [
            *_BEFORE_THE_START * (self.event.status != Tournament.Status.OPEN),
            *["tables"] * (self.event.play != Play.BOARD),
        ]
        form.fields = {name: field for name, field in form.fields.items() if name not in unused}
        context = {"form": form, "guess": empty_room(self.event.play, None).guess}
        if not form.is_valid():
            return context
        asked = dict(form.cleaned_data)
        leave_by = asked.pop("leave_by")
        if asked.get("starts_at"):
            asked["starts_at"] = _on_the_day(
                asked["starts_at"], max(self.event.starts_at or timezone.now(), timezone.now())
            )
        try:
            outlook = finish.of_event(self.event, finish.WhatIf(**asked))
        except Refusal as refusal:
            return context | {"problem": refusal.detail}
        if leave_by is not None:
            leave_by = _on_the_day(leave_by, outlook.since)
            leave_by += timedelta(days=leave_by < outlook.since - timedelta(hours=6))  # after midnight
        return context | {"outlook": replace(outlook, leave_by=leave_by)}


def _on_the_day(at: time, day: datetime) -> datetime:
    return datetime.combine(timezone.localdate(day), at, timezone.get_current_timezone())
