"""Making an event, changing its settings, and deleting one that never started."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.brackets.event_templates import TEMPLATES, Template
from tournaments.brackets.models import Entry, Play, Tournament
from tournaments.brackets.selectors import specs
from tournaments.brackets.selectors.copies import copies_in
from tournaments.brackets.selectors.overview import free_slug
from tournaments.brackets.selectors.stages import spec_of
from tournaments.brackets.services.lifecycle import new_rules, setup
from tournaments.clubs.models import Club
from tournaments.core.names import name_in_words
from tournaments.core.refusals import Forbidden, Refusal
from tournaments.desk.forms.event import NAMES, EventForm
from tournaments.desk.forms.stages import Presets
from tournaments.desk.pages.base import Done, EventPage, Page
from tournaments.festivals.models import Festival
from tournaments.forecasts.selectors import finish
from tournaments.formats.settings import MAX_STAGES, Format
from tournaments.matches.models import Preset
from tournaments.seasons.models import Season
from tournaments.seasons.selectors.divisions import next_division

USUAL_FIELD = 16
_KNOCKOUT = {"format": Format.SINGLE_ELIMINATION.value}


class EventFormPage(Page):
    template = "settings"

    def form(self, data: QueryDict | None) -> EventForm:
        raise NotImplementedError

    def save(self, settings: dict[str, Any], stages: list[dict[str, Any]]) -> HttpResponse:
        raise NotImplementedError

    def presets(self) -> Presets:
        return [(slug, name_in_words(name)) for slug, name in Preset.objects.values_list("slug", "name")]

    def context(self) -> dict[str, Any]:
        return {"form": self.form(None), "max_stages": MAX_STAGES}

    def again(self, form: EventForm, **extra: Any) -> HttpResponse:
        return self.show(form=form, max_stages=MAX_STAGES, **extra)

    def do_save(self) -> Done:
        form = self.form(self.request.POST)
        if form.is_valid():
            try:
                return self.save(form.settings(), form.stages())
            except Refusal as refusal:
                form.blame(refusal)
        return self.again(form, refused=True)

    def do_forecast(self) -> Done:
        form = self.draft(self.request.POST.copy())
        if not all(stage.is_valid() for stage in form.stage_forms) or "expected" in form.errors:
            return self.again(form, forecast_problem=_("Some settings above are not valid."))
        try:
            forecast = specs.forecast_specs(form.stages(), form.cleaned_data["expected"] or USUAL_FIELD)
        except Refusal as refusal:
            return self.again(form, forecast_problem=refusal.detail)
        return self.again(form, forecast=forecast, duration=self._duration(form, forecast[0].entrants))

    def _duration(self, form: EventForm, entrants: int) -> list[int] | None:
        given = form.cleaned_data
        try:
            plans = specs.read_stages(
                form.stages(), given.get("preset") or "standard", given.get("length"), {}
            )
            asked = finish.WhatIf(entrants, given.get("tables"))
            return finish.of_plan(plans, given.get("play", ""), asked, cuts=()).minutes
        except Refusal:
            return None

    def do_add_stage(self) -> Done:
        data = self.request.POST.copy()
        count = len(self.form(data).stage_forms)
        data[f"stage-{count}-format"] = _KNOCKOUT["format"]
        data[f"stage-{count}-replay_final"] = "on"
        for row in range(4):
            data[f"stage-{count}-round-{row}-which"] = ""
        return self.again(self.draft(data))

    def do_remove_stage(self) -> Done:
        data = self.request.POST.copy()
        last = len(self.form(data).stage_forms) - 1
        if last > 0:
            data.pop(f"stage-{last}-format", None)
            data.pop(f"stage-{last - 1}-advance", None)
        return self.again(self.draft(data))

    def draft(self, data: QueryDict) -> EventForm:
        """The form as typed so far, which need not have its name yet."""
        form = self.form(data)
        form.errors.pop("name", None)
        return form


class NewEventPage(EventFormPage):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not self.user.may_organise:
            raise Forbidden(_("Only an organiser can create an event."))
        return super().dispatch(request, *args, **kwargs)

    @cached_property
    def chosen(self) -> Template | None:
        return TEMPLATES.get(self.request.GET.get("template", ""))

    def frame(self) -> dict[str, Any]:
        return super().frame() | {"templates": TEMPLATES.values(), "chosen": self.chosen}

    def form(self, data: QueryDict | None) -> EventForm:
        settings = _settings_of(Tournament()) | {"expected": USUAL_FIELD}
        stages: Sequence[Mapping[str, Any]] = [_KNOCKOUT]
        if self.chosen:
            settings, stages = settings | dict(self.chosen.settings), self.chosen.stages
        asked = self.request.GET.get("club", "")[:18]
        if asked.isdecimal():
            settings["club"] = Club.objects.directed_by(self.user).filter(pk=asked).first()
        asked = self.request.GET.get("festival", "")[:18]
        if asked.isdecimal() and (
            festival := Festival.objects.directed_by(self.user).filter(pk=asked).first()
        ):
            settings |= {"festival": festival, "club": festival.club, "play": Play.BOARD}
        if season := self._asked_season():
            settings |= {"season": season, "club": season.club, "division": next_division(season)}
        return EventForm(data, settings, stages, self.presets(), self.user)

    def _asked_season(self) -> Season | None:
        asked = self.request.GET.get("season", "")[:18]
        return Season.objects.directed_by(self.user).filter(pk=asked).first() if asked.isdecimal() else None

    def save(self, settings: dict[str, Any], stages: list[dict[str, Any]]) -> HttpResponse:
        slug = settings["slug"] or free_slug(settings["name"])
        event = setup.create(
            self.user, settings | {"slug": slug}, stages, self.chosen.slug if self.chosen else ""
        )
        messages.success(self.request, _("%(event)s is ready for its players.") % {"event": event})
        return redirect("admin:event_players", event.pk)


class SettingsPage(EventFormPage, EventPage):
    tab = "settings"

    def form(self, data: QueryDict | None) -> EventForm:
        entered = self.event.entries.filter(status=Entry.Status.ENTERED).count()
        settings = _settings_of(self.event) | {"expected": entered if entered > 1 else USUAL_FIELD}
        copies = {slug: name_in_words(terms.name) for slug, terms in copies_in(self.event).items()}
        presets = list({self.event.preset: self.event.preset, **dict(self.presets()), **copies}.items())
        stages = [spec_of(stage) for stage in self.event.stages.all()]
        return EventForm(
            data, settings, stages, presets, self.user, started=self.event.status != Tournament.Status.OPEN
        )

    def save(self, settings: dict[str, Any], stages: list[dict[str, Any]]) -> HttpResponse:
        if settings.get("slug") == "":
            del settings["slug"]
        if (warnings := setup.check(settings, stages, self.event)) and "confirmed" not in self.request.POST:
            return self.ask(_("Save these settings?"), warnings, _("Save the settings"), confirmed=["yes"])
        setup.update(self.user, self.event, settings, stages)
        return self.go("event_desk", _("The settings are saved."))


class NewRulesPage(EventPage):
    template = "new_rules"
    tab = "settings"

    def context(self) -> dict[str, Any]:
        try:
            return {"offer": new_rules.offer(self.event)}
        except Refusal as refusal:
            return {"problem": refusal.detail}

    def do_take(self) -> Done:
        new_rules.take(self.user, self.event, self.request.POST.get("token", ""))
        return _("The event has taken the new rules.")


class DeletePage(EventPage):
    template = "delete"
    tab = "settings"

    def do_delete(self) -> Done:
        setup.delete(self.user, self.event)
        messages.success(self.request, _("%(event)s is deleted.") % {"event": self.event})
        return redirect("admin:index")


def _settings_of(event: Tournament) -> dict[str, Any]:
    return {name: getattr(event, name) for name in NAMES}
