"""Asking to become an organiser."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs.api.base import ClubView
from tournaments.clubs.api.serializers import CoveringNoteSerializer, WouldBeOrganiserSerializer
from tournaments.clubs.selectors.custody import would_be_organisers
from tournaments.clubs.services import organisers


class Requests(ClubView):
    @extend_schema(summary="Who asks to be an organiser", responses=WouldBeOrganiserSerializer(many=True))
    def get(self, request: Request) -> Response:
        organisers.require_administrator(self.actor)
        return self.page(WouldBeOrganiserSerializer, would_be_organisers())

    @extend_schema(
        summary="Ask to be an organiser",
        request=CoveringNoteSerializer,
        responses={201: WouldBeOrganiserSerializer},
    )
    def post(self, request: Request) -> Response:
        asked = organisers.ask(self.actor, **self.read(CoveringNoteSerializer))
        return Response(WouldBeOrganiserSerializer(asked).data, 201)


class Approve(ClubView):
    @extend_schema(summary="Make them an organiser", request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        organisers.approve(self.actor, get_object_or_404(would_be_organisers(), pk=id))
        return Response(status=204)


class Decline(ClubView):
    @extend_schema(summary="Decline to make them an organiser", request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        organisers.decline(self.actor, get_object_or_404(would_be_organisers(), pk=id))
        return Response(status=204)
