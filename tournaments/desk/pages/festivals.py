"""One desk for all of a festival's events, and the room that they share."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Player
from tournaments.brackets.models import Pairing
from tournaments.brackets.selectors.overview import with_counts
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.people import is_sought
from tournaments.brackets.selectors.roles import events_for, events_owned
from tournaments.brackets.services.lifecycle import setup as event_setup
from tournaments.core.forms import showing_refusals
from tournaments.core.refusals import Invalid
from tournaments.core.slugs import free_slug_in
from tournaments.desk.cards import cards_of
from tournaments.desk.forms.actions import RowForm
from tournaments.desk.forms.festivals import (
    BreakForm,
    FestivalForm,
    NewFestivalForm,
    ReservationForm,
    ShareForm,
)
from tournaments.desk.pages.base import Done, Page
from tournaments.desk.pages.taps import TapsCards
from tournaments.festivals.models import Festival
from tournaments.festivals.selectors import matches, room
from tournaments.festivals.services import breaks, reservations, setup
from tournaments.festivals.services.room import require_director

CARDS_SHOWN = 96
HOLD_UPS_SHOWN = 12
FREE_TABLES_SHOWN = 20
SUGGESTIONS = 1000


class NewFestivalPage(Page):
    template = "festivals/new"

    def dispatch(self, request: HttpRequest, *args: Any, **ids: Any) -> HttpResponseBase:
        setup.require_organiser(self.user)
        return super().dispatch(request, *args, **ids)

    def context(self) -> dict[str, Any]:
        return {"form": NewFestivalForm(None, self.user)}

    def do_save(self) -> Done:
        form = NewFestivalForm(self.request.POST, self.user)
        if form.is_valid():
            with showing_refusals(form):
                settings = form.settings()
                settings["slug"] = settings["slug"] or free_slug_in(Festival, settings["name"], "festival")
                festival = setup.create(self.user, settings, form.cleaned_data["weekend"])
                messages.success(self.request, _("%(festival)s is ready.") % {"festival": festival})
                return redirect("admin:festival_events", festival.pk)
        return self.show(form=form)


class FestivalPage(Page):
    """Whoever has a role in one of its events may look. The services say who may change what."""

    tab: str
    for_directors = True

    def dispatch(self, request: HttpRequest, *args: Any, **ids: Any) -> HttpResponseBase:
        self.festival: Festival = get_object_or_404(room.festivals_for(request.user), pk=ids["festival"])
        if self.for_directors:
            require_director(self.user, self.festival)
        return super().dispatch(request, *args, **ids)

    def frame(self) -> dict[str, Any]:
        return super().frame() | {
            "festival": self.festival,
            "tab": self.tab,
            "directs": self.festival.is_directed_by(self.user),
            "stream": "/api/v1/calendar/stream/",
            "search": self.search,
        }

    def do_hold(self) -> Done:
        given = self.read(BreakForm)
        if minutes := given.pop("minutes"):
            given["ends_at"] = (given["starts_at"] or timezone.now()) + timedelta(minutes=minutes)
        made = breaks.hold(self.user, self.festival, **given)
        if made.starts_at > timezone.now():
            return _("The break is planned.")
        return _("No new match is called. Those at the tables play on.")

    def do_resume(self) -> Done:
        breaks.resume(self.user, self.festival)
        return _("Play goes on.")


class FestivalDeskPage(FestivalPage, TapsCards):
    template = "festivals/desk"
    tab = "desk"
    for_directors = False

    def context(self) -> dict[str, Any]:
        events = with_counts(events_for(self.user).filter(festival=self.festival)).order_by("-priority", "pk")
        listed = matches.open_matches(self.festival)
        found = joined().open().filter(is_sought(self.search), tournament__in=[event.pk for event in events])
        order = (F("table").asc(nulls_last=True), "-tournament__priority", "opened_at", "position")
        cards = cards_of(list(found.prefetch_related("tournament").order_by(*order)[: CARDS_SHOWN + 1]))
        return {
            "events": events,
            "at_tables": sum(each.table is not None for each in listed),
            "waiting": sum(each.row.awaits_table for each in listed),
            "free_tables": (free := room.free_tables(self.festival))[:FREE_TABLES_SHOWN],
            "free": len(free),
            "hold_ups": room.hold_ups(self.festival, listed)[:HOLD_UPS_SHOWN],
            "pause": self.festival.breaks.on(timezone.now()).first(),
            "sections": [
                (_("Called"), [card for card in cards[:CARDS_SHOWN] if not card.pairing.awaits_table]),
                (_("Waiting"), [card for card in cards[:CARDS_SHOWN] if card.pairing.awaits_table]),
            ],
            "has_cards": bool(cards),
            "has_more": len(cards) > CARDS_SHOWN,
        }

    def tapped_pairing(self) -> Pairing:
        own = events_for(self.user).filter(festival=self.festival)
        return self.as_seen(get_object_or_404(joined(), pk=self.read(RowForm)["row"], tournament__in=own))


class FestivalEventsPage(FestivalPage):
    template = "festivals/events"
    tab = "events"

    def context(self) -> dict[str, Any]:
        return {
            "events": with_counts(self.festival.events.all()).order_by("-priority", "pk"),
            "own": set(events_owned(self.user).filter(festival=self.festival).values_list("pk", flat=True)),
        }

    def do_share(self) -> Done:
        given = self.read(ShareForm)
        event = get_object_or_404(self.festival.events, pk=given.pop("row"))
        event_setup.update(self.user, event, given)
        return _("%(event)s is saved.") % {"event": event}


class RoomPage(FestivalPage):
    template = "festivals/room"
    tab = "room"

    def context(self) -> dict[str, Any]:
        return {
            "breaks": self.festival.breaks.not_over(timezone.now()),
            "reservations": self.festival.reservations.select_related("player"),
            "people": matches.people_in(self.festival)[:SUGGESTIONS],
        }

    def do_cancel(self) -> Done:
        for planned in self.festival.breaks.filter(pk=self.read(RowForm)["row"]):
            breaks.cancel(self.user, planned)
        return _("The break is called off.")

    def do_reserve(self) -> Done:
        given = self.read(ReservationForm)
        player = self._player(given["player"]) if given["player"] else None
        reservations.reserve(self.user, self.festival, given["table"], player)
        return _("Table %(table)s is reserved.") % given

    def do_release(self) -> Done:
        given = self.read(ReservationForm)
        reservations.release(self.user, self.festival, given["table"])
        return _("Table %(table)s is back in the room.") % given

    def _player(self, name: str) -> Player:
        found = matches.likeliest(self.festival, name)
        if not found:
            raise Invalid(
                _("Nobody called “%(name)s” has entered an event of this festival.") % {"name": name}
            )
        if len(found) > 1:
            choices = ", ".join(f"{each} (@{each.username})" for each in found)
            raise Invalid(_("That could be %(choices)s. Type @ and the username.") % {"choices": choices})
        return found[0]


class FestivalSettingsPage(FestivalPage):
    template = "festivals/settings"
    tab = "settings"

    def form(self, data: QueryDict | None) -> FestivalForm:
        return FestivalForm(data, {name: getattr(self.festival, name) for name in setup.SETTINGS}, self.user)

    def context(self) -> dict[str, Any]:
        return {"form": self.form(None)}

    def do_save(self) -> Done:
        form = self.form(self.request.POST)
        if form.is_valid():
            with showing_refusals(form):
                kept = {} if form.cleaned_data["slug"] else {"slug": self.festival.slug}
                setup.update(self.user, self.festival, form.settings() | kept)
                return _("The settings are saved.")
        return self.show(form=form)

    def do_delete(self) -> Done:
        setup.delete(self.user, self.festival)
        messages.success(self.request, _("%(festival)s is deleted.") % {"festival": self.festival})
        return redirect("admin:index")
