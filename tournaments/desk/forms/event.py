"""An event's settings and stages as one form."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from django import forms
from django.conf import settings as site
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from engine.rules.rules import MAX_LENGTH
from players.models import User
from tournaments.brackets import schedule
from tournaments.brackets.models import Sides, Tournament
from tournaments.brackets.services.lifecycle.restaging import ADJUSTABLE
from tournaments.brackets.services.lifecycle.setup import FIXED_AT_START
from tournaments.clubs.models import Club
from tournaments.core.refusals import Refusal
from tournaments.desk.forms.fields import Period
from tournaments.desk.forms.stages import Presets, StageForm
from tournaments.festivals.models import Festival
from tournaments.formats.settings import MAX_FIELD, MAX_STAGES
from tournaments.seasons.models import Season

_MAIN = ("name", "play", "preset", "length")
#: Folded away until they are wanted.
_FOLDS = {
    gettext_lazy("Club and season"): ("club", "season", "weight", "division"),
    gettext_lazy("Festival"): ("festival", "priority", "first_table"),
    gettext_lazy("Pairs and teams"): ("sides", "boards", "line_ups"),
    gettext_lazy("Entries"): (
        *("registration_open", "admission", "min_rating", "max_rating"),
        *("capacity", "check_in", "re_entries", "engines"),
    ),
    gettext_lazy("Draws and results"): ("auto_publish", "seed", "tables", "player_reports", "rated"),
    gettext_lazy("Start"): ("starts_at", "auto_start"),
    gettext_lazy("Time limits"): ("round_time", "deadline", "patience", "lateness"),
    gettext_lazy("Public page"): ("slug", "description", "language", "show_odds", "bot_pace"),
}
_IF_EMPTY = {
    "priority": 0,
    "sides": Sides.SINGLE,
    "boards": 3,
    "re_entries": 0,
    "bot_pace": 0,
    "weight": 1,
    "admission": Tournament.Admission.ANYONE,
}
NAMES = (*_MAIN, *(name for names in _FOLDS.values() for name in names))


class EventForm(forms.Form):
    def __init__(
        self,
        data: QueryDict | None,
        settings: Mapping[str, Any],
        stages: Sequence[Mapping[str, Any]],
        presets: Presets,
        director: User,
        started: bool = False,
    ) -> None:
        super().__init__(data, initial=dict(settings))
        self.fields.update(_fields(presets))
        self._offer_own_homes(director)
        self.started = started
        count = len(stages)
        if data is not None and not started:
            count = max(1, sum(f"stage-{index}-format" in data for index in range(MAX_STAGES)))
        self.stage_forms = [
            StageForm(data, f"stage-{index}", stages[index] if index < len(stages) else {}, presets)
            for index in range(count)
        ]
        if started:
            self._fix_what_play_rests_on()

    def _offer_own_homes(self, director: User) -> None:
        """The director's clubs, seasons and festivals, and the one that the event is in already."""
        for name, model in (("club", Club), ("season", Season), ("festival", Festival)):
            held = getattr(self.initial.get(name), "pk", None)
            offered = model.objects.filter(Q(pk__in=model.objects.directed_by(director)) | Q(pk=held))
            cast("forms.ModelChoiceField[Any]", self.fields[name]).queryset = offered.order_by("-pk")

    def _fix_what_play_rests_on(self) -> None:
        for name in FIXED_AT_START:
            self.fields[name].disabled = True
        for form in self.stage_forms:
            for name, field in form.fields.items():
                field.disabled = name not in (*schedule.KEYS, *ADJUSTABLE)

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(form.is_valid() for form in self.stage_forms)])

    def main(self) -> list[forms.BoundField]:
        return [self[name] for name in _MAIN]

    def folds(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        return [
            (str(title), [self[name] for name in names], any(name in self.errors for name in names))
            for title, names in _FOLDS.items()
        ]

    def settings(self) -> dict[str, Any]:
        given = {name: self.cleaned_data[name] for name in NAMES if not self.fields[name].disabled}
        return given | {
            name: usual for name, usual in _IF_EMPTY.items() if name in given and given[name] in (None, "")
        }

    def stages(self) -> list[dict[str, Any]]:
        return [form.spec() for form in self.stage_forms]

    def blame(self, refusal: Refusal) -> None:
        """Show a service's refusal beside the inputs that it names, such as `stages.0.rounds`."""
        for place, reasons in (refusal.fields or {"": [refusal.detail]}).items():
            form: forms.Form = self
            parts = place.split(".")
            if parts[0] == "stages" and len(parts) > 1:
                form = self.stage_forms[int(parts[1])]
            form.add_error(parts[-1] if parts[-1] in form.fields else None, " ".join(reasons))


def _fields(presets: Presets) -> dict[str, forms.Field]:
    model = forms.fields_for_model(Tournament, NAMES)
    fields = {name: field for name, field in model.items() if field is not None}
    for name in ("round_time", "patience"):
        fields[name] = Period(label=fields[name].label, help_text=fields[name].help_text)
    fields["preset"] = forms.ChoiceField(
        label=_("Preset"), choices=presets, help_text=_("The game, cube, scoring and clock.")
    )
    fields["length"] = forms.IntegerField(
        label=_("Match length"),
        min_value=1,
        max_value=MAX_LENGTH,
        required=False,
        help_text=_("Empty: the preset's."),
    )
    room = fields["language"]
    fields["language"] = forms.ChoiceField(
        label=room.label,
        help_text=room.help_text,
        choices=[("", _("The reader's own")), *site.LANGUAGES],
        required=False,
    )
    fields["expected"] = forms.IntegerField(
        label=_("With this many players"), min_value=2, max_value=MAX_FIELD, required=False
    )
    fields["play"].label = pgettext("online or at boards", "Played")
    fields["slug"].label = _("Address")
    for name in ("slug", *_IF_EMPTY):
        fields[name].required = False
    fields["slug"].help_text = _("The last part of the event's address. Empty: made from its name.")
    fields["description"].widget.attrs["rows"] = 4
    in_zone = _("The time zone is %(zone)s.") % {"zone": timezone.get_current_timezone_name()}
    for name in ("starts_at", "deadline"):
        fields[name].widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        fields[name].help_text = f"{in_zone} {fields[name].help_text}"
    return fields
