"""The field, and every change to it."""

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api import requests
from tournaments.brackets.api.answers import EntrySerializer, ProxyEntrySerializer
from tournaments.brackets.api.base import EventView
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.people import with_members
from tournaments.brackets.selectors.proxies import unanswered
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.entries import amending, joining, leaving, proxies
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.core import limits


def _show(entry: Entry, status: int = 200) -> Response:
    return Response(EntrySerializer(entry).data, status)


class PlayersToo(EventView):
    # Each change is logged for good and can discard an unpublished draw, so a player's are rationed.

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
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        return self.shared_page(slug, EntrySerializer, lambda: with_members(self.tournament(slug)))

    @extend_schema(
        summary="Enter yourself or, as the organiser, anyone",
        request=requests.NewEntrySerializer,
        responses={201: EntrySerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament, given = self.tournament(slug), self.body(requests.NewEntrySerializer)
        undo = given.pop("undo")
        self.ration(tournament)
        return _show(joining.enter(self.actor, tournament, Entrant(**given), undo), 201)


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
        summary="Come back after leaving", request=requests.RejoinSerializer, responses=EntrySerializer
    )
    def post(self, request: Request, id: int) -> Response:
        return _show(leaving.rejoin(self.actor, self.entry(id), **self.body(requests.RejoinSerializer)))


class ReEnter(PlayersToo):
    @extend_schema(
        summary="Enter again after being knocked out, or for another go at the qualifiers",
        request=requests.ReEntrySerializer,
        responses={201: EntrySerializer},
    )
    def post(self, request: Request, id: int) -> Response:
        return _show(
            joining.re_enter(self.actor, self.entry(id), **self.body(requests.ReEntrySerializer)), 201
        )


class Admit(EventView):
    @extend_schema(
        summary="Take an entry off the waiting list",
        request=requests.UndoSerializer,
        responses=EntrySerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        return _show(joining.admit(self.actor, self.entry(id), **self.body(requests.UndoSerializer)))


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


class EnteredByOthers(EventView):
    @extend_schema(
        summary="Entries made for you that you have not answered", responses=ProxyEntrySerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        return self.page(ProxyEntrySerializer, unanswered(self.actor.player))


class Accept(PlayersToo):
    @extend_schema(summary="Say that an entry made for you is yours", request=None, responses=EntrySerializer)
    def post(self, request: Request, id: int) -> Response:
        return _show(proxies.accept(self.actor, self.entry(id)))


class Disown(PlayersToo):
    @extend_schema(
        summary="Say that it is not: its results leave your rating", request=None, responses=EntrySerializer
    )
    def post(self, request: Request, id: int) -> Response:
        return _show(proxies.disown(self.actor, self.entry(id)))
