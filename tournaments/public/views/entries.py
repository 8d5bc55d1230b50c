"""What a player does about their entry. Each view calls the service that the API and the desk call."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from players.views.base import OwnerOnly
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors import outlook
from tournaments.brackets.selectors.proxies import unanswered
from tournaments.brackets.services.entries import amending, joining, leaving, proxies
from tournaments.core import limits
from tournaments.core.refusals import Conflict, Forbidden, Missing


class PlayerView(OwnerOnly):
    """A refusal is left to the site's error page, unless what was asked for is so already."""

    def done(self, tournament: Tournament, message: str) -> HttpResponse:
        messages.success(self.request, message)
        return redirect(tournament)

    def entered(self, entry: Entry, if_waiting: str) -> HttpResponse:
        if entry.awaits_approval:
            return self.done(entry.tournament, _("You have asked to enter."))
        is_waiting = entry.status == Entry.Status.WAITING
        return self.done(entry.tournament, if_waiting if is_waiting else _("You are in."))


class Enter(PlayerView):
    def post(self, request: HttpRequest, slug: str) -> HttpResponse:
        tournament = get_object_or_404(Tournament, slug=slug)
        limits.spend("entry", request)
        try:
            entry = joining.enter(self.user, tournament, joining.Entrant(player=self.user.player))
        except Conflict:
            if tournament.entries.filter(player=self.user.player).exclude(status__in=Entry.OUT).exists():
                return self.done(tournament, _("You had already entered."))
            raise
        return self.entered(entry, _("The event was full, so you joined its waiting list."))


class EntryView(PlayerView):
    def entry(self, pk: int) -> Entry:
        entry = get_object_or_404(Entry.objects.select_related("tournament", "player"), pk=pk)
        if not entry.is_held_by(self.user):
            raise Forbidden(_("That is someone else's entry."))
        if self.request.method == "POST":
            limits.spend("entry", self.request)
        return entry


class CheckIn(EntryView):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = amending.check_in(self.user, self.entry(pk))
        return self.done(entry.tournament, _("You have checked in."))


class LastChance(EntryView):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        wanted = request.POST.get("wanted") != "no"
        entry = amending.choose_last_chance(self.user, self.entry(pk), wanted)
        said = (
            _("You have opted into the last chance.")
            if wanted
            else _("You have opted out of the last chance.")
        )
        return self.done(entry.tournament, said)


class ReEnter(EntryView):
    """After a knock-out, a new entry; after leaving a Swiss, the old one again."""

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = self.entry(pk)
        again = entry.tournament.entries.filter(player=entry.player, number__gt=entry.number)
        if again.filter(status=Entry.Status.ENTERED).exists():
            return self.done(entry.tournament, _("You had already entered again."))
        (leaving.rejoin if entry.is_out else joining.re_enter)(self.user, entry)
        return self.done(entry.tournament, _("You are back in."))


class Withdraw(EntryView):
    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = self.entry(pk)
        context = {
            "tournament": entry.tournament,
            "entry": entry,
            "effects": outlook.effects_of_leaving(entry),
        }
        return self.needless(entry) or render(request, "public/withdraw.html", context)

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = self.entry(pk)
        if answer := self.needless(entry):
            return answer
        leaving.withdraw(self.user, entry)
        return self.done(entry.tournament, _("You have withdrawn."))

    def needless(self, entry: Entry) -> HttpResponse | None:
        if entry.is_out:
            return self.done(entry.tournament, _("You had already left this event."))
        if outlook.is_knocked_out(entry):
            return self.done(
                entry.tournament, _("You have no more matches, so there is no need to withdraw.")
            )
        return None


class Accept(PlayerView):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = proxies.accept(self.user, get_object_or_404(Entry, pk=pk))
        return self.done(entry.tournament, _("You have accepted the entry."))


class Disown(PlayerView):
    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        proxy = unanswered(self.user.player).filter(entry=pk).first()
        if proxy is None:
            raise Missing(_("No such entry is waiting for your answer."))
        return render(request, "public/disown.html", {"proxy": proxy, "tournament": proxy.entry.tournament})

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = proxies.disown(self.user, get_object_or_404(Entry, pk=pk))
        return self.done(
            entry.tournament, _("You have disowned the entry. Its results are not in your rating.")
        )
