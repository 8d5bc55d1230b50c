"""The event's log, its assistants, and what can be printed or shared."""

from typing import Any
from urllib.parse import urlsplit

import segno
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from players.models import User
from players.selectors import player_named
from tournaments.brackets.models.records import with_text
from tournaments.brackets.selectors.audit import audit_log
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.lifecycle import staff
from tournaments.core.refusals import Invalid
from tournaments.desk.forms.actions import NameForm, RowForm
from tournaments.desk.pages.base import READ_ONLY, Done, EventPage


class LogPage(EventPage):
    template = "log"
    tab = "log"
    http_method_names = READ_ONLY

    def context(self) -> dict[str, Any]:
        rows = self.slice_of(audit_log(self.event, self.search))
        rows.object_list = with_text(rows.object_list)
        return {"rows": rows}


class TeamPage(EventPage):
    template = "team"
    tab = "settings"

    def context(self) -> dict[str, Any]:
        return {"assistants": self.event.assistants.select_related("player").order_by("username")}

    def do_add(self) -> Done:
        staff.add_assistant(self.user, self.event, user := self._account())
        return _("%(player)s can now enter results.") % {"player": user.player}

    def do_hand_over(self) -> Done:
        staff.hand_over(self.user, self.event, user := self._account())
        return self.go("event_desk", _("%(player)s is now the organiser.") % {"player": user.player})

    def _account(self) -> User:
        player = player_named(self.read(NameForm)["name"].removeprefix("@"))
        if player.user is None:
            raise Invalid(_("%(player)s has no account, and so could not sign in.") % {"player": player})
        return player.user

    def do_remove(self) -> Done:
        assistant = get_object_or_404(self.event.assistants, pk=self.read(RowForm)["row"])
        staff.remove_assistant(self.user, self.event, assistant)
        return _("%(assistant)s is no longer an assistant.") % {"assistant": assistant}


class SharePage(EventPage):
    template = "share"
    tab = "share"
    http_method_names = READ_ONLY
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        address = self.request.build_absolute_uri(self.event.get_absolute_url())
        code = segno.make(address, error="m", micro=False)
        return {
            "address": address,
            "qr": code.svg_data_uri(scale=8, light="#fff"),
            "is_local": urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1"),
        }
