"""A player reports a result from a real board, and the opponent answers."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Pairing, Report, Result
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.results import reports
from tournaments.brackets.services.results.revisions import Outcome, points_to_win, short_score_question
from tournaments.core.forms import showing_refusals
from tournaments.core.refusals import Conflict, Forbidden
from tournaments.public.forms import ReportForm
from tournaments.public.views.entries import PlayerView


class PairingView(PlayerView):
    template = ""

    def pairing(self, pk: int) -> Pairing:
        pairing = get_object_or_404(joined().published(), pk=pk)
        self.check(pairing)
        return pairing

    def check(self, pairing: Pairing) -> None:
        if not pairing.seats_user(self.user):
            raise Forbidden(_("Only one of the two players can report this match."))

    def reported(self, report: Report) -> HttpResponse:
        """The event's page says where a pending report stands, and unlike a message it stays current."""
        if report.status == Report.Status.PENDING:
            return redirect(report.pairing.tournament)
        return self.done(report.pairing.tournament, _("The result is in."))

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
                outcome = Outcome(Result.Kind.PLAYED, form.cleaned_data["winner"], form.score)
                question = short_score_question(pairing, outcome)
                if question and request.POST.get("short") != str(form.score):
                    return self.show(pairing, form, question=question)
                return self.reported(
                    reports.report(self.user, pairing, form.cleaned_data["winner"], form.score)
                )
        return self.show(pairing, form)


class Answer(PlayerView):
    """Giving the answer that a report already has is no fault."""

    def answer(self, pk: int, give: Callable[[User, Report], Report], status: str, said: str) -> HttpResponse:
        report = get_object_or_404(Report, pk=pk)
        try:
            give(self.user, report)
        except Conflict:
            if not Report.objects.filter(pk=pk, status=status).exists():
                raise
        return self.done(report.pairing.tournament, said)


class Confirm(Answer):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self.answer(pk, reports.confirm, Report.Status.CONFIRMED, _("The result is in."))


class Reject(Answer):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self.answer(pk, reports.reject, Report.Status.REJECTED, _("That report no longer stands."))
