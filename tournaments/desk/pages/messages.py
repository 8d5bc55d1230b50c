"""What a pairing's players have said and tried, and the director's answer."""

from typing import Any

from django.contrib import messages
from django.utils.translation import gettext as _

from tournaments.brackets.selectors.appointments import can_be_arranged
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.scheduling import appointments
from tournaments.core import limits
from tournaments.core.refusals import Conflict, Invalid, TooOften
from tournaments.desk.pages.base import Done, PairingBase
from tournaments.notifications.forms import read_time
from tournaments.notifications.selectors.messages import thread
from tournaments.notifications.services import messaging
from tournaments.notifications.services.delivering import mark_read
from tournaments.notifications.services.texts import LONGEST


class MessagesPage(PairingBase):
    template = "messages"
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        mark_read(self.user, path=self.request.path)
        return {
            "thread": thread(self.user, self.pairing),
            "can_be_arranged": can_be_arranged(self.pairing),
            "longest": LONGEST,
        }

    def do_write(self) -> Done:
        text = self.request.POST.get("text", "")
        try:
            limits.spend("message", self.request)
            messaging.write(self.user, self.pairing, text)
        except (Invalid, Conflict, TooOften) as refusal:
            messages.error(self.request, refusal.detail)
            return self.show(typed=text, **self.context())
        return _("Sent to both players.")

    def do_set_time(self) -> Done:
        appointments.agree(self.user, self.pairing, read_time(self.request.POST.get("time", "")))
        return _("The time is set, and the players have been told.")
