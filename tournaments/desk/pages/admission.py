"""An event's invitations, and the bans that a director keeps."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from players.selectors import player_named
from tournaments.brackets.services.entries import admission, bans
from tournaments.core.forms import showing_refusals
from tournaments.desk.forms.actions import NameForm, RowForm
from tournaments.desk.forms.admission import BanForm
from tournaments.desk.pages.base import Done, EventPage, Page


class InvitationsPage(EventPage):
    template = "invitations"
    tab = "players"

    def context(self) -> dict[str, Any]:
        return {"rows": self.slice_of(self.event.invitations.select_related("player"))}

    def do_invite(self) -> Done:
        player = player_named(self.read(NameForm)["name"].removeprefix("@"))
        admission.invite(self.user, self.event, player)
        return _("%(player)s is invited.") % {"player": player}

    def do_remove(self) -> Done:
        player = get_object_or_404(self.event.invitations, pk=self.read(RowForm)["row"]).player
        admission.uninvite(self.user, self.event, player)
        return _("%(player)s is no longer invited.") % {"player": player}


class BansPage(Page):
    template = "bans"

    def frame(self) -> dict[str, Any]:
        return super().frame() | {"bans": bans.kept_by(self.user)}

    def context(self) -> dict[str, Any]:
        return {"form": BanForm(None, self.user)}

    def do_ban(self) -> Done:
        form = BanForm(self.request.POST, self.user)
        if form.is_valid():
            with showing_refusals(form):
                ban = bans.ban(self.user, **form.cleaned_data)
                return _("%(player)s is banned. Withdraw them from any event that they are already in.") % {
                    "player": ban.player
                }
        return self.show(form=form)

    def do_lift(self) -> Done:
        ban = get_object_or_404(bans.kept_by(self.user), pk=self.read(RowForm)["row"])
        bans.lift(self.user, ban)
        return _("%(player)s may enter events again.") % {"player": ban.player}
