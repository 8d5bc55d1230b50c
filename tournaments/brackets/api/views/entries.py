"""The field, and every change to it."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api import requests
from tournaments.brackets.api.answers import EntrySerializer
from tournaments.brackets.api.base import EventView
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.entries import amending, joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.core import limits


def _show(entry: Entry, status: int = 200) -> Response:
    return Response(EntrySerializer(entry).data, status)


class PlayersToo(EventView):
    """Each change is logged for good and can discard an unpublished draw, so a player's are rationed."""

    needs = None

    def ration(self, tournament: Tournament) -> None:
        if self.role_in(tournament) is not Role.OWNER:
            limits.spend("entry", self.request)

    def entry(self, id: int) -> Entry:
        entry = super().entry(id)
        self.ration(entry.tournament)
        return entry


class Entries(PlayersToo):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="Every entry, in the order made", responses=EntrySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(EntrySerializer, self.tournament(slug).entries.select_related("player"))

    @extend_schema(
        summary="Enter yourself or, as the organiser, anyone",
        request=requests.NewEntrySerializer,
        responses={201: EntrySerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament, entrant = self.tournament(slug), Entrant(**self.body(requests.NewEntrySerializer))
        self.ration(tournament)
        return _show(joining.enter(self.actor, tournament, entrant), 201)


class CheckIn(PlayersToo):
    @extend_schema(summary="Check in", request=requests.CheckInSerializer, responses=EntrySerializer)
    def post(self, request: Request, id: int) -> Response:
        return _show(amending.check_in(self.actor, self.entry(id), **self.body(requests.CheckInSerializer)))


class LastChance(PlayersToo):
    @extend_schema(
        summary="Opt into the last chance", request=requests.LastChanceSerializer, responses=EntrySerializer
    )
    def post(self, request: Request, id: int) -> Response:
        entry, choice = self.entry(id), self.body(requests.LastChanceSerializer)
        return _show(amending.choose_last_chance(self.actor, entry, **choice))


class Withdraw(PlayersToo):
    @extend_schema(summary="Leave the event", request=requests.ReasonSerializer, responses=EntrySerializer)
    def post(self, request: Request, id: int) -> Response:
        return _show(leaving.withdraw(self.actor, self.entry(id), **self.body(requests.ReasonSerializer)))


class Rejoin(PlayersToo):
    @extend_schema(
        summary="Come back after leaving", request=requests.ReasonSerializer, responses=EntrySerializer
    )
    def post(self, request: Request, id: int) -> Response:
        return _show(leaving.rejoin(self.actor, self.entry(id), **self.body(requests.ReasonSerializer)))


class ReEnter(PlayersToo):
    @extend_schema(
        summary="Enter again after being knocked out", request=None, responses={201: EntrySerializer}
    )
    def post(self, request: Request, id: int) -> Response:
        return _show(joining.re_enter(self.actor, self.entry(id)), 201)


class Admit(EventView):
    @extend_schema(summary="Take an entry off the waiting list", request=None, responses=EntrySerializer)
    def post(self, request: Request, id: int) -> Response:
        return _show(joining.admit(self.actor, self.entry(id)))


class Disqualify(EventView):
    @extend_schema(
        summary="Disqualify an entry", request=requests.ReasonSerializer, responses=EntrySerializer
    )
    def post(self, request: Request, id: int) -> Response:
        return _show(leaving.disqualify(self.actor, self.entry(id), **self.body(requests.ReasonSerializer)))


class Rename(EventView):
    @extend_schema(
        summary="Mend the name of an entrant with no account",
        request=requests.NewNameSerializer,
        responses=EntrySerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        return _show(amending.rename(self.actor, self.entry(id), **self.body(requests.NewNameSerializer)))


class Substitute(EventView):
    @extend_schema(
        summary="Give an entry to someone else",
        request=requests.SubstituteSerializer,
        responses=EntrySerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        entry, given = self.entry(id), self.body(requests.SubstituteSerializer)
        reason = given.pop("reason")
        return _show(amending.substitute(self.actor, entry, Entrant(**given), reason))
