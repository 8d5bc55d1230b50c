"""What a pairing's two players say to each other and to the director."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.answers import PairingSerializer
from tournaments.brackets.api.base import EventView
from tournaments.brackets.models import Pairing
from tournaments.brackets.selectors.appointments import open_proposals
from tournaments.brackets.services.scheduling import appointments
from tournaments.core import limits
from tournaments.notifications.api import serializers as shapes
from tournaments.notifications.models import Message
from tournaments.notifications.selectors import messages
from tournaments.notifications.services import messaging


class PartView(EventView):
    """For the two players and the directors."""

    needs = None

    def pairing(self, id: int) -> Pairing:
        pairing = super().pairing(id)
        messages.require_part(self.actor, pairing)
        return pairing


class Messages(PartView):
    @extend_schema(
        summary="A pairing's messages, oldest first", responses=shapes.MessageSerializer(many=True)
    )
    def get(self, request: Request, id: int) -> Response:
        return self.page(shapes.MessageSerializer, messages.thread(self.actor, self.pairing(id)))

    @extend_schema(
        summary="Write one", request=shapes.TextSerializer, responses={201: shapes.MessageSerializer}
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(shapes.TextSerializer)
        limits.spend("message", request)
        return Response(shapes.MessageSerializer(messaging.write(self.actor, pairing, **given)).data, 201)


class ReportMessage(EventView):
    @extend_schema(summary="Report a message to the directors", request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        messaging.report(self.actor, get_object_or_404(Message, pk=id))
        return Response(status=204)


class Call(PartView):
    @extend_schema(
        summary="Call the director", request=shapes.CallSerializer, responses={201: shapes.MessageSerializer}
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(shapes.CallSerializer)
        limits.spend("call", request)
        return Response(
            shapes.MessageSerializer(messaging.call_director(self.actor, pairing, **given)).data, 201
        )


class Times(PartView):
    @extend_schema(summary="The times on offer", responses=shapes.ProposalSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        return self.page(shapes.ProposalSerializer, open_proposals([self.pairing(id)]))

    @extend_schema(
        summary="Offer times to play",
        request=shapes.TimesSerializer,
        responses={201: shapes.ProposalSerializer},
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(shapes.TimesSerializer)
        return Response(
            shapes.ProposalSerializer(appointments.propose(self.actor, pairing, **given)).data, 201
        )


class Agree(PartView):
    @extend_schema(summary="Accept a time", request=shapes.TimeSerializer, responses=PairingSerializer)
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(shapes.TimeSerializer)
        return self.show_pairing(appointments.agree(self.actor, pairing, **given))


class Claim(PartView):
    @extend_schema(summary="Claim that the opponent did not come", request=None, responses=PairingSerializer)
    def post(self, request: Request, id: int) -> Response:
        return self.show_pairing(appointments.claim(self.actor, self.pairing(id)))


class Efforts(PartView):
    @extend_schema(summary="Who tried to play", responses=shapes.EffortSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        return self.page(shapes.EffortSerializer, messages.efforts(self.pairing(id)))
