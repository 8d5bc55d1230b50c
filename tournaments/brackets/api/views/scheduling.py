"""A pairing while it is played: its table, its deadline and its clocks."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api import requests
from tournaments.brackets.api.answers import PairingSerializer
from tournaments.brackets.api.base import EventView
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.scheduling import clocks, venue


class Begin(EventView):
    needs = Role.ASSISTANT

    @extend_schema(summary="Note that play at a board has begun", request=None, responses=PairingSerializer)
    def post(self, request: Request, id: int) -> Response:
        return self.show_pairing(venue.begin(self.actor, self.pairing(id)))


class SetTable(EventView):
    @extend_schema(
        summary="Move to another table", request=requests.TableSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.TableSerializer)
        return self.show_pairing(venue.set_table(self.actor, pairing, **given))


class Switch(EventView):
    @extend_schema(
        summary="Play it hosted, or at a board",
        request=requests.SwitchSerializer,
        responses=PairingSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.SwitchSerializer)
        return self.show_pairing(venue.switch_play(self.actor, pairing, **given))


class Deadline(EventView):
    @extend_schema(
        summary="Set its round's deadline", request=requests.DeadlineSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.DeadlineSerializer)
        clocks.set_deadline(self.actor, pairing, given["deadline"], given["whole_round"])
        return self.show_pairing(pairing)


class Pause(EventView):
    @extend_schema(
        summary="Pause its hosted match", request=requests.ReasonSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        clocks.pause(self.actor, pairing, **self.body(requests.ReasonSerializer))
        return self.show_pairing(pairing)


class Resume(EventView):
    @extend_schema(
        summary="Resume its hosted match", request=requests.ReasonSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        clocks.resume(self.actor, pairing, **self.body(requests.ReasonSerializer))
        return self.show_pairing(pairing)


class AddTime(EventView):
    @extend_schema(
        summary="Add time to a clock", request=requests.AddedTimeSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        clocks.add_time(self.actor, pairing, **self.body(requests.AddedTimeSerializer))
        return self.show_pairing(pairing)


class Penalty(EventView):
    @extend_schema(
        summary="Give penalty points", request=requests.PenaltySerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        clocks.penalise(self.actor, pairing, **self.body(requests.PenaltySerializer))
        return self.show_pairing(pairing)


class RetryBot(EventView):
    @extend_schema(summary="Have a bot that failed try again now", request=None, responses=PairingSerializer)
    def post(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        clocks.retry_bot(self.actor, pairing)
        return self.show_pairing(pairing)
