"""A season's settings and events, and a league's next season."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tournaments.brackets.models import Entry, Tournament
from tournaments.clubs.models import Club
from tournaments.core.forms import showing_refusals
from tournaments.core.refusals import Forbidden
from tournaments.desk.forms.seasons import MoveForm, NextSeasonForm, SeasonForm
from tournaments.desk.pages.base import Done, Page
from tournaments.seasons import services
from tournaments.seasons.models import Season
from tournaments.seasons.schemes import SCHEMES
from tournaments.seasons.selectors.divisions import division_events, divisions
from tournaments.seasons.services import promotion

_SETTINGS = ("name", "slug", "club", "points", "up", "up_wins", "down_wins")


class NewSeasonPage(Page):
    template = "seasons/new"

    def dispatch(self, request: HttpRequest, *args: Any, **ids: Any) -> HttpResponseBase:
        if not Club.objects.directed_by(request.user).exists():
            raise Forbidden(_("A season belongs to a club. Create your club first."))
        return super().dispatch(request, *args, **ids)

    def frame(self) -> dict[str, Any]:
        return super().frame() | {"schemes": SCHEMES.values(), "chosen": self.request.GET.get("scheme", "")}

    def form(self, data: QueryDict | None) -> SeasonForm:
        chosen = SCHEMES.get(self.request.GET.get("scheme", ""))
        initial = {
            "up": 1,
            "club": self.request.GET.get("club"),
            "points": chosen and chosen.scheme.to_json(),
        }
        return SeasonForm(data, initial, self.user)

    def context(self) -> dict[str, Any]:
        return {"form": self.form(None)}

    def do_save(self) -> Done:
        form = self.form(self.request.POST)
        if form.is_valid():
            with showing_refusals(form):
                season = services.create(self.user, form.settings())
                messages.success(self.request, _("%(season)s is ready for its events.") % {"season": season})
                return redirect("admin:seasons_season_change", season.pk)
        return self.show(form=form)


class SeasonBase(Page):
    def dispatch(self, request: HttpRequest, *args: Any, **ids: Any) -> HttpResponseBase:
        self.season: Season = get_object_or_404(Season.objects.directed_by(request.user), pk=ids["season"])
        return super().dispatch(request, *args, **ids)

    @cached_property
    def initial(self) -> dict[str, Any]:
        return {name: getattr(self.season, name) for name in _SETTINGS}

    def frame(self) -> dict[str, Any]:
        return super().frame() | {
            "season": self.season,
            "following": Season.objects.filter(previous=self.season).first(),
        }


class SeasonPage(SeasonBase):
    template = "seasons/season"

    def frame(self) -> dict[str, Any]:
        league = division_events(self.season)
        unstarted = [event for event in league if event.status == Tournament.Status.OPEN]
        fields = [
            (event, event.entries.filter(status=Entry.Status.ENTERED).select_related("player"))
            for event in unstarted
        ]
        return super().frame() | {
            "events": self.season.events.order_by("division", "-pk"),
            "is_league": bool(league),
            "fields": fields if len(fields) > 1 else [],
        }

    def context(self) -> dict[str, Any]:
        return {"form": SeasonForm(None, self.initial, self.user)}

    def do_save(self) -> Done:
        form = SeasonForm(self.request.POST, self.initial, self.user)
        if form.is_valid():
            with showing_refusals(form):
                kept = {} if form.cleaned_data["slug"] else {"slug": self.season.slug}
                services.update(self.user, self.season, form.settings() | kept)
                return _("The season is saved.")
        return self.show(form=form)

    def do_move(self) -> Done:
        given = self.read(MoveForm)
        entry = get_object_or_404(Entry, tournament__season=self.season, pk=given["row"])
        to = get_object_or_404(self.season.events, pk=given["to"])
        promotion.move(self.user, self.season, entry, to)
        return _("%(entry)s is now in %(event)s.") % {"entry": entry, "event": to}

    def do_delete(self) -> Done:
        services.delete(self.user, self.season)
        messages.success(self.request, _("%(season)s is deleted.") % {"season": self.season})
        return redirect("admin:seasons_season_changelist")


class NextSeasonPage(SeasonBase):
    template = "seasons/next"

    def frame(self) -> dict[str, Any]:
        return super().frame() | {"divisions": divisions(self.season)}

    def context(self) -> dict[str, Any]:
        return {"form": NextSeasonForm(initial=self.initial | {"name": "", "slug": ""})}

    def do_save(self) -> Done:
        form = NextSeasonForm(self.request.POST)
        if form.is_valid():
            with showing_refusals(form):
                return self._made(promotion.next_season(self.user, self.season, **form.settings()))
        return self.show(form=form)

    def _made(self, made: promotion.Next) -> HttpResponse:
        messages.success(
            self.request, _("The divisions are made. Move anyone you like, then start each one.")
        )
        if made.left_out:
            names = {"names": ", ".join(map(str, made.left_out))}
            messages.warning(
                self.request, _("Not entered, since they left or may not play: %(names)s.") % names
            )
        return redirect("admin:seasons_season_change", made.season.pk)
