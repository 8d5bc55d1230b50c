from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.base import EventView
from tournaments.brackets.api.views.tournaments import Public
from tournaments.prizes import selectors, services
from tournaments.prizes.api import serializers as shapes


class Payment(EventView):
    @extend_schema(
        summary="Say what an entry has paid", request=shapes.PaymentSerializer, responses=shapes.TabSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        tab = services.set_payment(self.actor, self.entry(id), **self.body(shapes.PaymentSerializer))
        return Response(shapes.TabSerializer(tab).data)


class Payout(EventView):
    @extend_schema(
        summary="Say what an entry has been handed",
        request=shapes.HandedOverSerializer,
        responses=shapes.TabSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        tab = services.set_handed_over(self.actor, self.entry(id), **self.body(shapes.HandedOverSerializer))
        return Response(shapes.TabSerializer(tab).data)


class Payments(EventView):
    @extend_schema(summary="Who has paid", responses=shapes.TabSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(shapes.TabSerializer, list(selectors.tabs_of(self.tournament(slug)).values()))


class Payouts(EventView):
    @extend_schema(
        summary="What each winner is due, and has had", responses=shapes.PayoutSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.page(shapes.PayoutSerializer, selectors.sheet(self.tournament(slug)).payouts)


class IfPublished(Public):
    def sheet(self, slug: str) -> selectors.Sheet:
        tournament = self.tournament(slug)
        selectors.check_shown_to(self.request.user, tournament)
        return selectors.sheet(tournament)


class Prizes(IfPublished):
    @extend_schema(summary="The prizes that have been won", responses=shapes.PrizeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        won = [each for _, winnings in self.sheet(slug).by_pool for each in winnings if each.entry]
        return self.page(shapes.PrizeSerializer, won)


class Pools(IfPublished):
    @extend_schema(summary="Each pool as it stands", responses=shapes.PoolSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(shapes.PoolSerializer, self.sheet(slug).pools)
