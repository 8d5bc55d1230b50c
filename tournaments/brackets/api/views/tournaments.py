"""Events, and what anyone may read of them."""

from collections.abc import Sequence

from django.db.models import Q
from django.http import HttpResponseBase, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api import answers, requests
from tournaments.brackets.api.base import EventView
from tournaments.brackets.event_templates import TEMPLATES
from tournaments.brackets.models import Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.selectors import editions, pairings, specs
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.standings import Line, current_standings, places
from tournaments.brackets.services.lifecycle import setup
from tournaments.brackets.services.locking import require
from tournaments.core import limits
from tournaments.core.api.shared import shared_answer
from tournaments.transcripts.services import zip_matches


class Public(EventView):
    permission_classes = [AllowAny]
    needs = None


class Tournaments(EventView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        summary="Events, newest first",
        parameters=[requests.TournamentFilterSerializer],
        responses=answers.TournamentSummarySerializer(many=True),
    )
    def get(self, request: Request) -> HttpResponseBase:
        found = Tournament.objects.filter(**self.query(requests.TournamentFilterSerializer)).order_by("-pk")
        return shared_answer(
            request, editions.of_all_events(), lambda: self.page(answers.TournamentSummarySerializer, found)
        )

    @extend_schema(
        summary="Create an event",
        request=requests.NewTournamentSerializer,
        responses={201: answers.TournamentSerializer},
    )
    def post(self, request: Request) -> Response:
        setup.require_organiser(self.actor)
        settings = self.body(requests.NewTournamentSerializer)
        stages, template = settings.pop("stages", None), settings.pop("template", "")
        return self.show_tournament(setup.create(self.actor, settings, stages, template), 201)


class OneTournament(EventView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    needs = None

    @extend_schema(summary="An event and its settings", responses=answers.TournamentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return self.show_tournament(self.tournament(slug))

    @extend_schema(
        summary="Change an event's settings",
        request=requests.TournamentSettingsSerializer,
        responses=answers.ChangedTournamentSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        require(self.role_in(tournament), Role.OWNER)
        settings = self.body(requests.TournamentSettingsSerializer, partial=True)
        stages = settings.pop("stages", None)
        warnings = setup.check(settings, stages, tournament)
        response = self.show_tournament(setup.update(self.actor, tournament, settings, stages))
        response.data |= {"warnings": warnings} if warnings else {}
        return response

    @extend_schema(summary="Delete an event that has not started", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        setup.delete(self.actor, self.tournament(slug))
        return Response(status=204)


class Pairings(Public):
    @extend_schema(
        summary="The published pairings, in the order of the draw",
        parameters=[requests.PairingFilterSerializer],
        responses=answers.PairingSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        return self.shared_page(slug, answers.PairingSerializer, lambda: self._asked_for(slug))

    def _asked_for(self, slug: str) -> PairingQuerySet:
        found, wanted = pairings.pairings(self.tournament(slug)), self.query(requests.PairingFilterSerializer)
        if "status" in wanted:
            found = found.filter(pairings.in_state(wanted["status"]))
        if "stage" in wanted:
            found = found.filter(stage__number=wanted["stage"])
        if "round" in wanted:
            found = found.filter(round=wanted["round"])
        if "entry" in wanted:
            found = found.filter(Q(entry0=wanted["entry"]) | Q(entry1=wanted["entry"]))
        return found


class OnePairing(Public):
    @extend_schema(summary="A pairing", responses=answers.PairingSerializer)
    def get(self, request: Request, id: int) -> Response:
        return Response(answers.PairingSerializer(self.pairing(id)).data)


class Standings(Public):
    @extend_schema(
        summary="Everyone who was drawn, best first",
        parameters=[requests.StageFilterSerializer],
        responses=answers.StandingSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        return self.shared_page(slug, answers.StandingSerializer, lambda: self._lines(slug))

    def _lines(self, slug: str) -> Sequence[Line]:
        return current_standings(self.tournament(slug), **self.query(requests.StageFilterSerializer))


class Places(Public):
    @extend_schema(
        summary="Each flight's own places, as things stand", responses=answers.PlaceSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        return self.shared_page(slug, answers.PlaceSerializer, lambda: places(self.tournament(slug)))


class Forecast(Public):
    @extend_schema(
        summary="The rounds and matches that each stage will take",
        parameters=[requests.FieldSizeSerializer],
        responses=answers.ForecastSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        stages = specs.forecast(self.tournament(slug), **self.query(requests.FieldSizeSerializer))
        return self.page(answers.ForecastSerializer, stages)


class PlanForecast(EventView):
    @extend_schema(
        summary="The rounds and matches that any stages would take",
        request=requests.PlanSerializer,
        responses=answers.ForecastSerializer(many=True),
    )
    def post(self, request: Request) -> Response:
        plan = self.body(requests.PlanSerializer)
        return self.page(answers.ForecastSerializer, specs.forecast_specs(plan["stages"], plan["entrants"]))


class Templates(Public):
    @extend_schema(
        summary="Starting points for an event", responses=answers.TournamentTemplateSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        return self.page(answers.TournamentTemplateSerializer, list(TEMPLATES.values()))


class Archive(Public):
    @extend_schema(
        summary="Every finished match, as a zip", responses={(200, "application/zip"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        tournament = self.tournament(slug)
        limits.spend("export", request)
        matches = pairings.played_matches(tournament).select_related("player0", "player1").iterator(50)
        headers = {"Content-Disposition": f'attachment; filename="{tournament.slug}.zip"'}
        return StreamingHttpResponse(zip_matches(matches), content_type="application/zip", headers=headers)
