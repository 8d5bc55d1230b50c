"""Shaping a draw before it is published."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api import answers, requests
from tournaments.brackets.api.base import EventView
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.pairings import pairings
from tournaments.brackets.services.draws import drafting
from tournaments.brackets.services.entries import amending, separations
from tournaments.core.refusals import invalid

_EVENT = answers.TournamentSerializer


class Seeds(EventView):
    @extend_schema(
        summary="Seed entries by hand", request=requests.HandSeedsSerializer, responses={204: None}
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament, given = self.tournament(slug), self.body(requests.HandSeedsSerializer)["seeds"]
        amending.set_seeds(self.actor, tournament, {each["entry"]: each["seed"] for each in given})
        return Response(status=204)


class Draft(EventView):
    @extend_schema(
        summary="The pairings that wait to be published", responses=answers.PairingSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.page(answers.PairingSerializer, pairings(self.tournament(slug), drafts=True).drafts())


class Swap(EventView):
    @extend_schema(
        summary="Swap two seats of the draft", request=requests.SwapSerializer, responses={204: None}
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament, ids = self.tournament(slug), self.body(requests.SwapSerializer)["entries"]
        drafting.swap(self.actor, *_two_entries(tournament, ids))
        return Response(status=204)


class Redraw(EventView):
    @extend_schema(
        summary="Have the draft drawn again", request=requests.RedrawSerializer, responses={202: _EVENT}
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        drafting.redraw(self.actor, tournament, **self.body(requests.RedrawSerializer))
        return self.show_tournament(tournament, 202)


class Publish(EventView):
    @extend_schema(summary="Publish the draft", request=None, responses=_EVENT)
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        drafting.publish(self.actor, tournament)
        return self.show_tournament(tournament)


class PreviewSwap(EventView):
    @extend_schema(
        summary="The rules of pairing that a swap would break",
        request=requests.SwapSerializer,
        responses=answers.WarningsSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament, ids = self.tournament(slug), self.body(requests.SwapSerializer)["entries"]
        return Response({"warnings": drafting.swap_warnings(self.actor, *_two_entries(tournament, ids))})


class KeptApart(EventView):
    @extend_schema(summary="The pairs that are kept apart", responses=answers.KeptApartSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(answers.KeptApartSerializer, self.tournament(slug).separations.all())

    @extend_schema(
        summary="Keep two entries apart in the opening rounds",
        request=requests.SeparationSerializer,
        responses={201: answers.KeptApartSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament, given = self.tournament(slug), self.body(requests.SeparationSerializer)
        made = separations.keep_apart(
            self.actor, *_two_entries(tournament, given["entries"]), given["rounds"]
        )
        return Response(answers.KeptApartSerializer(made).data, status=201)


class LetMeet(EventView):
    @extend_schema(summary="Stop keeping a pair apart", responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        separations.let_meet(self.actor, get_object_or_404(self.tournament(slug).separations, pk=id))
        return Response(status=204)


def _two_entries(tournament: Tournament, ids: list[int]) -> tuple[Entry, Entry]:
    first, second = (tournament.entries.filter(pk=pk).first() for pk in ids)
    if first is None or second is None:
        raise invalid("entries", _("Both must be entries of this event."))
    return first, second
