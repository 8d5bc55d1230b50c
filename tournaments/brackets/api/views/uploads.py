"""A match file as a pairing's result."""

from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api import answers, requests
from tournaments.brackets.api.base import EventView
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.services.results import match_files
from tournaments.core import limits


class PreviewFile(EventView):
    needs = None
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Read a match file without storing it",
        request=requests.MatchFileSerializer,
        responses=answers.MatchFilePreviewSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        match_files.require_sender(self.actor, pairing)
        limits.spend("upload", request)
        replay = match_files.preview(
            self.actor, pairing, self.body(requests.MatchFileSerializer)["file"].read()
        )
        return Response(answers.MatchFilePreviewSerializer(replay).data)


class AttachFile(EventView):
    needs = None
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Attach a match file as the result",
        request=requests.AttachmentSerializer,
        responses={201: answers.AttachedSerializer},
    )
    def post(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        match_files.require_sender(self.actor, pairing)
        limits.spend("upload", request)
        given = self.body(requests.AttachmentSerializer)
        report = match_files.attach(
            self.actor, pairing, given["file"].read(), given["left"], given.get("winner")
        )
        attached = {"pairing": joined().get(pk=pairing.pk), "report": report}
        return Response(answers.AttachedSerializer(attached).data, status=201)

    @extend_schema(summary="Take the match file off a result", responses=answers.PairingSerializer)
    def delete(self, request: Request, id: int) -> Response:
        return self.show_pairing(match_files.detach(self.actor, self.pairing(id)))
