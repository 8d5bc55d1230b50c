"""Announcing to an event, a festival or a club."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from tournaments.clubs.models import Club
from tournaments.core import limits
from tournaments.core.refusals import Invalid, Missing, TooOften
from tournaments.desk.forms.actions import RowForm
from tournaments.desk.pages.base import Done, EventPage, Page
from tournaments.festivals.models import Festival
from tournaments.notifications.models.messages import Audience
from tournaments.notifications.selectors.announcements import may_announce, shown_to
from tournaments.notifications.services import announcing
from tournaments.notifications.services.texts import LONGEST

SHOWN = 50


class Announcing(Page):
    template = "announcements"

    @property
    def audience(self) -> Audience:
        raise NotImplementedError

    def wider(self) -> list[Festival | Club | None]:
        return []

    def context(self) -> dict[str, Any]:
        wider = [each for each in self.wider() if each and may_announce(self.user, each)]
        return {
            "audience": self.audience,
            "announcements": shown_to(self.audience)[:SHOWN],
            "wider": [(each._meta.model_name, each) for each in wider],
            "longest": LONGEST,
        }

    def do_announce(self) -> Done:
        audience, text = self.audience, self.request.POST.get("text", "")
        try:
            limits.spend("announcement", self.request)
            announcing.announce(self.user, audience, text)
        except (Invalid, TooOften) as refusal:
            messages.error(self.request, refusal.detail)
            return self.show(typed=text, **self.context())
        return _("Announced.")

    def do_take_down(self) -> Done:
        announcing.take_down(
            self.user, get_object_or_404(shown_to(self.audience), pk=self.read(RowForm)["row"])
        )
        return _("Taken down.")


class EventAnnouncementsPage(Announcing, EventPage):
    tab = "announce"

    @property
    def audience(self) -> Audience:
        return self.event

    def wider(self) -> list[Festival | Club | None]:
        return [self.event.festival, self.event.club]


class WiderAnnouncementsPage(Announcing):
    """Another organiser's club or festival is a 404."""

    @cached_property
    def audience(self) -> Audience:
        if self.kwargs["kind"] == "club":
            return get_object_or_404(Club.objects.directed_by(self.user), pk=self.kwargs["pk"])
        if self.kwargs["kind"] == "festival":
            return get_object_or_404(Festival.objects.directed_by(self.user).distinct(), pk=self.kwargs["pk"])
        raise Missing(_("There is nothing at this address."))
