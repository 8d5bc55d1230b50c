"""The caller's own notices, pairings, preferences and devices."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from players.selectors import player_named
from players.services import mail
from players.services.checks import require_account
from tournaments.brackets.api.base import EventView
from tournaments.core import limits
from tournaments.notifications import wording
from tournaments.notifications.api import serializers as shapes
from tournaments.notifications.kinds import Topic
from tournaments.notifications.selectors import agenda, calendars, notices
from tournaments.notifications.selectors.calendars import site_of
from tournaments.notifications.selectors.messages import muted_by
from tournaments.notifications.selectors.preferences import preferences_of
from tournaments.notifications.services import choosing, delivering, messaging, pushing


class Notices(EventView):
    @extend_schema(
        summary="The caller's notices, the latest first",
        parameters=[shapes.NoticeFilterSerializer],
        responses=shapes.NoticeSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        own = notices.of(self.actor)
        page = self.paginate_queryset(
            own.filter(unread=True) if self.query(shapes.NoticeFilterSerializer)["unread"] else own
        )
        worded: Any = wording.in_words(self.actor, page or [])
        return self.get_paginated_response(shapes.NoticeSerializer(worded, many=True).data)


class MarkRead(EventView):
    @extend_schema(
        summary="Mark notices as read", request=shapes.NoticesReadSerializer, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        up_to = self.body(shapes.NoticesReadSerializer).get("up_to")
        delivering.mark_read(self.actor, **({} if up_to is None else {"pk__lte": up_to}))
        return Response(status=204)


class Pairings(EventView):
    @extend_schema(summary="The caller's open pairings", responses=shapes.OwnPairingSerializer(many=True))
    def get(self, request: Request) -> Response:
        page: Any = self.paginate_queryset(agenda.pairings_of(self.actor).open())
        steps = {item.pairing.pk: item.step for item in agenda.items(self.actor, page)}
        return self.get_paginated_response(
            shapes.OwnPairingSerializer(page, many=True, context={"steps": steps}).data
        )


class AccountView(EventView):
    """Not for guests, who get no notices."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_account(self.actor)

    def show_preferences(self) -> Response:
        chosen = preferences_of(self.actor)
        shown = {
            "mail": [topic for topic in Topic.values if topic not in chosen.no_mail],
            "push": [topic for topic in Topic.values if topic not in chosen.no_push],
            "time_zone": chosen.time_zone,
            "email_status": self.actor.email_status,
            "push_key": pushing.public_key(),
            "calendar": site_of(self.request) + calendars.feed_path(self.actor),
            "muted": [user.username for user in muted_by(self.actor)],
        }
        return Response(shapes.PreferencesSerializer(shown).data)


class Preferences(AccountView):
    @extend_schema(summary="How the caller hears of things", responses=shapes.PreferencesSerializer)
    def get(self, request: Request) -> Response:
        return self.show_preferences()

    @extend_schema(
        summary="Change that",
        request=shapes.PreferenceChangeSerializer,
        responses=shapes.PreferencesSerializer,
    )
    def patch(self, request: Request) -> Response:
        choosing.choose(self.actor, **self.body(shapes.PreferenceChangeSerializer))
        return self.show_preferences()


class RenewFeed(AccountView):
    @extend_schema(
        summary="Give the calendar feed a new address", request=None, responses=shapes.PreferencesSerializer
    )
    def post(self, request: Request) -> Response:
        choosing.renew_feed(self.actor)
        return self.show_preferences()


class ConfirmAddress(AccountView):
    @extend_schema(summary="Mail a link that confirms the address", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        mail.request_confirmation(request, self.actor)
        return Response(status=204)


class Devices(AccountView):
    @extend_schema(summary="The browsers that get pushes", responses=shapes.DeviceSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(shapes.DeviceSerializer, self.actor.devices.all())

    @extend_schema(
        summary="Add one", request=shapes.SubscriptionSerializer, responses={201: shapes.DeviceSerializer}
    )
    def post(self, request: Request) -> Response:
        given = self.body(shapes.SubscriptionSerializer)
        limits.spend("receiver", request)
        device = pushing.subscribe(self.actor, given["endpoint"], **given["keys"])
        return Response(shapes.DeviceSerializer(device).data, 201)


class OneDevice(AccountView):
    @extend_schema(summary="Stop pushing to a browser", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        pushing.unsubscribe(self.actor, get_object_or_404(self.actor.devices, pk=id).pk)
        return Response(status=204)


class Mute(AccountView):
    @extend_schema(summary="Hide an account's messages", request=None, responses={204: None})
    def post(self, request: Request, username: str) -> Response:
        messaging.mute(self.actor, player_named(username))
        return Response(status=204)

    @extend_schema(summary="Show them again", responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        messaging.unmute(self.actor, player_named(username))
        return Response(status=204)
