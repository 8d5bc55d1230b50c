from typing import Any

from django.conf import settings
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from players.models import Player
from players.services import mail
from tournaments.notifications.kinds import Topic
from tournaments.notifications.selectors import calendars
from tournaments.notifications.selectors.messages import muted_by
from tournaments.notifications.selectors.preferences import time_zones
from tournaments.notifications.services import choosing, messaging, pushing
from tournaments.notifications.views.base import OwnPage


class PreferencesPage(OwnPage):
    template = "preferences"

    def context(self) -> dict[str, Any]:
        return {
            "topics": Topic.choices,
            "zones": time_zones(),
            "sends_mail": settings.EMAIL_ENABLED,
            "push_key": pushing.public_key(),
            "devices": self.user.devices.all(),
            "feed": calendars.site_of(self.request) + calendars.feed_path(self.user),
            "muted": muted_by(self.user),
        }

    def do_save(self) -> str:
        sent = self.request.POST
        by_mail = sent.getlist("mail") if settings.EMAIL_ENABLED else None
        choosing.choose(self.user, by_mail, sent.getlist("push"), sent.get("time_zone"))
        return _("Saved.")

    def do_confirm(self) -> str:
        mail.request_confirmation(self.request, self.user)
        return _("A link is on its way to your address. Follow it to confirm.")

    def do_forget(self) -> str:
        pushing.unsubscribe(self.user, self.row())
        return _("That browser gets no more pushes.")

    def do_renew(self) -> str:
        choosing.renew_feed(self.user)
        return _("Your calendar has a new address. The old one no longer works.")

    def do_unmute(self) -> str:
        messaging.unmute(self.user, player := get_object_or_404(Player, pk=self.row()))
        return _("Messages from %(player)s are shown again.") % {"player": player}
