from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.base import EventView
from tournaments.core import limits
from tournaments.notifications.api import serializers as shapes
from tournaments.notifications.models import Webhook
from tournaments.notifications.services import webhooks


class WebhookView(EventView):
    def webhook(self, slug: str, id: int) -> Webhook:
        return get_object_or_404(self.tournament(slug).webhooks, pk=id)


class Webhooks(WebhookView):
    @extend_schema(summary="The event's webhooks", responses=shapes.WebhookSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(shapes.WebhookSerializer, self.tournament(slug).webhooks.all())

    @extend_schema(
        summary="Add one, and get its secret",
        request=shapes.NewWebhookSerializer,
        responses={201: shapes.CreatedWebhookSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament, given = self.tournament(slug), self.body(shapes.NewWebhookSerializer)
        limits.spend("receiver", request)
        return Response(
            shapes.CreatedWebhookSerializer(webhooks.create(self.actor, tournament, **given)).data, 201
        )


class OneWebhook(WebhookView):
    @extend_schema(summary="Delete a webhook and its log", responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        webhooks.delete(self.actor, self.webhook(slug, id))
        return Response(status=204)


class Test(WebhookView):
    @extend_schema(summary="Send a test", request=None, responses={201: shapes.DeliverySerializer})
    def post(self, request: Request, slug: str, id: int) -> Response:
        webhook = self.webhook(slug, id)
        limits.spend("receiver", request)
        return Response(shapes.DeliverySerializer(webhooks.test(self.actor, webhook)).data, 201)


class Deliveries(WebhookView):
    @extend_schema(
        summary="The delivery log, the latest first", responses=shapes.DeliverySerializer(many=True)
    )
    def get(self, request: Request, slug: str, id: int) -> Response:
        return self.page(shapes.DeliverySerializer, self.webhook(slug, id).deliveries.all())


class SendAgain(WebhookView):
    @extend_schema(summary="Send a delivery again", request=None, responses={204: None})
    def post(self, request: Request, slug: str, id: int, delivery: int) -> Response:
        found = get_object_or_404(self.webhook(slug, id).deliveries, pk=delivery)
        limits.spend("receiver", request)
        webhooks.send_again(self.actor, found)
        return Response(status=204)
