"""A player reports a result from a real board, and the opponent answers."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from tournaments.brackets.models import Pairing, Report
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.results import reports
from tournaments.brackets.services.results.revisions import points_to_win
from tournaments.core.forms import showing_refusals
from tournaments.core.refusals import Forbidden
from tournaments.public.forms import ReportForm
from tournaments.public.views.entering import PlayerView

_COUNTS = "The result is in."
_AWAITS = "Thank you. It counts once your opponent or the director confirms it."


class PairingView(PlayerView):
    template = ""

    def pairing(self, pk: int) -> Pairing:
        pairing = get_object_or_404(joined().published(), pk=pk)
        self.check(pairing)
        return pairing

    def check(self, pairing: Pairing) -> None:
        if not pairing.seats_user(self.user):
            raise Forbidden("Only one of the two players can report this match.")

    def reported(self, report: Report) -> HttpResponse:
        return self.done(
            report.pairing.tournament, _AWAITS if report.status == Report.Status.PENDING else _COUNTS
        )

    def show(self, pairing: Pairing, form: forms.Form, **context: Any) -> HttpResponse:
        context |= {"pairing": pairing, "tournament": pairing.tournament, "form": form}
        return render(self.request, self.template, context, status=400 if form.errors else 200)


class ReportResult(PairingView):
    template = "public/report.html"

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        pairing = self.pairing(pk)
        return self.show(pairing, ReportForm(None, pairing, points_to_win(terms_of(pairing))))

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        pairing = self.pairing(pk)
        form = ReportForm(request.POST, pairing, points_to_win(terms_of(pairing)))
        if form.is_valid():
            with showing_refusals(form):
                report = reports.report(self.user, pairing, form.cleaned_data["winner"], form.score)
                return self.reported(report)
        return self.show(pairing, form)


class Confirm(PlayerView):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        report = reports.confirm(self.user, get_object_or_404(Report, pk=pk))
        return self.done(report.pairing.tournament, _COUNTS)


class Reject(PlayerView):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        report = reports.reject(self.user, get_object_or_404(Report, pk=pk))
        return self.done(report.pairing.tournament, "That report no longer stands.")
