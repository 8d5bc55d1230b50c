"""Results: entered, reported, and corrected."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api import answers, requests
from tournaments.brackets.api.answers import PairingSerializer, ReportSerializer
from tournaments.brackets.api.base import EventView
from tournaments.brackets.models import Report, Result
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.results import corrections, performances, recording, reports
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.core.refusals import Forbidden


class EnterResult(EventView):
    needs = Role.ASSISTANT

    @extend_schema(summary="Enter a result", request=requests.PlayedSerializer, responses=PairingSerializer)
    def post(self, request: Request, id: int) -> Response:
        return self.show_pairing(
            recording.enter(self.actor, self.pairing(id), **self.body(requests.PlayedSerializer))
        )


class EnterPRs(EventView):
    needs = Role.ASSISTANT

    @extend_schema(
        summary="Type in the PRs of a match that is over",
        request=requests.PRsSerializer,
        responses=PairingSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.PRsSerializer)
        return self.show_pairing(performances.set_prs(self.actor, pairing, **given))


class Walkover(EventView):
    needs = Role.ASSISTANT

    @extend_schema(
        summary="Give a walkover", request=requests.WalkoverSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.WalkoverSerializer)
        return self.show_pairing(recording.walkover(self.actor, pairing, **given))


class NoShow(EventView):
    needs = Role.ASSISTANT

    @extend_schema(
        summary="Record that neither came", request=requests.ReasonSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.ReasonSerializer)
        return self.show_pairing(recording.no_show(self.actor, pairing, **given))


class Revisions(EventView):
    @extend_schema(
        summary="Every revision of the result", responses=answers.ResultRevisionSerializer(many=True)
    )
    def get(self, request: Request, id: int) -> Response:
        return self.page(answers.ResultRevisionSerializer, self.pairing(id).results.select_related("author"))


class PreviewCorrection(EventView):
    @extend_schema(
        summary="What a correction would change",
        request=requests.CorrectedResultSerializer,
        responses=answers.CorrectionPreviewSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.CorrectedResultSerializer)
        shown = corrections.preview(
            self.actor, pairing, _outcome(given), given["keep_round"], given["keep_draw"]
        )
        return Response(answers.CorrectionPreviewSerializer(shown).data)


class Correct(EventView):
    @extend_schema(
        summary="Correct a result",
        request=requests.CorrectionSerializer,
        responses=answers.CorrectionPreviewSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.CorrectionSerializer)
        done = corrections.correct(
            self.actor,
            pairing,
            _outcome(given),
            given["reason"],
            given["token"],
            given["keep_round"],
            given["keep_draw"],
        )
        return Response(answers.CorrectionPreviewSerializer(done).data)


class Reports(EventView):
    needs = None

    @extend_schema(summary="What the players have reported", responses=ReportSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        if not pairing.seats_user(self.actor) and self.role_in(pairing.tournament) is None:
            raise Forbidden(_("Only the two players and the director can read the reports."))
        return self.page(ReportSerializer, pairing.reports.all())

    @extend_schema(
        summary="Report your result", request=requests.WinnerSerializer, responses={201: ReportSerializer}
    )
    def post(self, request: Request, id: int) -> Response:
        report = reports.report(self.actor, self.pairing(id), **self.body(requests.WinnerSerializer))
        return Response(ReportSerializer(report).data, status=201)


class ConfirmReport(EventView):
    @extend_schema(summary="Confirm a report", request=None, responses=ReportSerializer)
    def post(self, request: Request, id: int) -> Response:
        return Response(ReportSerializer(reports.confirm(self.actor, get_object_or_404(Report, pk=id))).data)


class RejectReport(EventView):
    @extend_schema(
        summary="Dispute a report, or take your own back", request=None, responses=ReportSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        return Response(ReportSerializer(reports.reject(self.actor, get_object_or_404(Report, pk=id))).data)


def _outcome(given: dict[str, Any]) -> Outcome:
    return Outcome(Result.Kind(given["kind"]), given["winner"], given["score"])
