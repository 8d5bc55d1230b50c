"""Where a pairing's two players agree a time, write to each other and call the director."""

from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Player
from tournaments.brackets.models import Pairing
from tournaments.brackets.selectors.appointments import claimable_from
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.scheduling import appointments
from tournaments.core import limits
from tournaments.core.refusals import Forbidden
from tournaments.matches.wording import describe_terms
from tournaments.notifications.forms import read_time
from tournaments.notifications.models import Message
from tournaments.notifications.selectors import agenda, messages
from tournaments.notifications.selectors.audiences import accounts_of
from tournaments.notifications.selectors.preferences import time_zones
from tournaments.notifications.services import choosing, messaging
from tournaments.notifications.services.delivering import mark_read
from tournaments.notifications.services.texts import LONGEST
from tournaments.notifications.views.base import OwnPage

TIME_INPUTS = 3


class PairingPage(OwnPage):
    template = "pairing"

    @cached_property
    def pairing(self) -> Pairing:
        pairing = get_object_or_404(joined().published().select_related("tournament"), pk=self.kwargs["pk"])
        if not pairing.seats_user(self.user):
            raise Forbidden(_("This page is for the two players of that match."))
        return pairing

    def context(self) -> dict[str, Any]:
        pairing = self.pairing
        mark_read(self.user, path=self.request.path)
        claim_from, seated = claimable_from(pairing), accounts_of(pairing.entry_ids)
        typed = self.request.POST.getlist("time") if self.request.POST.get("do") == "propose" else []
        return {
            "item": agenda.items(self.user, [pairing])[0],
            "pairing": pairing,
            "tournament": pairing.tournament,
            "terms": describe_terms(terms_of(pairing)),
            "thread": messages.thread(self.user, pairing),
            "muted": [user for user in messages.muted_by(self.user) if user.pk in seated],
            "speaks": any(entry.is_held_by(self.user) for entry in pairing.entries),
            "is_alone": len(seated) < 2,
            "claim_from": claim_from,
            "can_claim": claim_from is not None and claim_from <= timezone.now(),
            "typed_times": [*typed, *[""] * TIME_INPUTS][:TIME_INPUTS],
            "zones": time_zones(),
            "longest": LONGEST,
        }

    def do_propose(self) -> str:
        zone = self.request.POST.get("time_zone", "")
        times = [read_time(text, zone) for text in self.request.POST.getlist("time")[:TIME_INPUTS] if text]
        appointments.propose(self.user, self.pairing, times)
        choosing.choose(self.user, time_zone=zone or None)
        return _("Your opponent has been told. You will get a notice when they answer.")

    def do_agree(self) -> str:
        appointments.agree(self.user, self.pairing, read_time(self.request.POST.get("time", "")))
        return _("Agreed. You will both be reminded.")

    def do_claim(self) -> str:
        if appointments.claim(self.user, self.pairing).is_open:
            return _("The director has been told, and will decide.")
        return _("You win by walkover.")

    def do_write(self) -> str:
        pairing = self.pairing
        limits.spend("message", self.request)
        messaging.write(self.user, pairing, self.request.POST.get("text", ""))
        return ""

    def do_call(self) -> str:
        pairing = self.pairing
        limits.spend("call", self.request)
        messaging.call_director(self.user, pairing, self.request.POST.get("reason", ""))
        return _("The director has been called.")

    def do_report(self) -> str:
        messaging.report(self.user, get_object_or_404(Message, pairing=self.pairing, pk=self.row()))
        return _("The director has been shown that message.")

    def do_mute(self) -> str:
        messaging.mute(self.user, player := get_object_or_404(Player, pk=self.row()))
        return _("Messages from %(player)s are now hidden from you.") % {"player": player}

    def do_unmute(self) -> str:
        messaging.unmute(self.user, player := get_object_or_404(Player, pk=self.row()))
        return _("Messages from %(player)s are shown again.") % {"player": player}
