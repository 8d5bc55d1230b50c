"""What a player does about their entry. Each view calls the service that the API and the desk call."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from players.views.base import OwnerOnly
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.services.entries import amending, joining, leaving
from tournaments.core import limits
from tournaments.core.refusals import Forbidden


class PlayerView(OwnerOnly):
    """A refusal is left to the site's error page, which gives its reason and its status."""

    def done(self, tournament: Tournament, message: str) -> HttpResponse:
        messages.success(self.request, message)
        return redirect(tournament)


class Enter(PlayerView):
    def post(self, request: HttpRequest, slug: str) -> HttpResponse:
        tournament = get_object_or_404(Tournament, slug=slug)
        limits.spend("entry", request)
        entry = joining.enter(self.user, tournament, joining.Entrant(player=self.user.player))
        waits = entry.status == Entry.Status.WAITING
        return self.done(
            tournament, "The event is full, so you are on its waiting list." if waits else "You are in."
        )


class EntryView(PlayerView):
    def entry(self, pk: int) -> Entry:
        entry = get_object_or_404(Entry.objects.select_related("tournament", "player"), pk=pk)
        if entry.player.user_id != self.user.pk:
            raise Forbidden("That is someone else's entry.")
        if self.request.method == "POST":
            limits.spend("entry", self.request)
        return entry


class CheckIn(EntryView):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = amending.check_in(self.user, self.entry(pk))
        return self.done(entry.tournament, "You have checked in.")


class LastChance(EntryView):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        wanted = request.POST.get("wanted") != "no"
        entry = amending.choose_last_chance(self.user, self.entry(pk), wanted)
        return self.done(
            entry.tournament, f"You have opted {'into' if wanted else 'out of'} the last chance."
        )


class ReEnter(EntryView):
    """After a knock-out, a new entry; after leaving a Swiss, the old one again."""

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = self.entry(pk)
        (leaving.rejoin if entry.is_out else joining.re_enter)(self.user, entry)
        return self.done(entry.tournament, "You are back in.")


class Withdraw(EntryView):
    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        return render(request, "public/withdraw.html", {"tournament": self.entry(pk).tournament})

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = leaving.withdraw(self.user, self.entry(pk))
        return self.done(entry.tournament, "You have withdrawn.")
