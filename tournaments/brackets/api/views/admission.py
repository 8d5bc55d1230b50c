"""Invitations and bans."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players.selectors import find_player
from tournaments.brackets.api.base import EventView
from tournaments.brackets.api.fields import HomeField, UsernameField, reason_text
from tournaments.brackets.services.entries import admission, bans
from tournaments.core.api.bodies import Body


class NewInvitationSerializer(Body):
    player = UsernameField()


class InvitationSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="player.username")
    name = serializers.CharField(source="player.name")
    created_at = serializers.DateTimeField()


class NewBanSerializer(NewInvitationSerializer):
    """With no `club`, an administrator bans from every event on the site."""

    club = HomeField("club")
    until = serializers.DateField(required=False, help_text="The last day. Left out, the ban has no end.")
    reason = reason_text()


class BanSerializer(InvitationSerializer):
    id = serializers.IntegerField()
    club = HomeField("club")
    until = serializers.DateField(allow_null=True)
    reason = serializers.CharField(allow_blank=True)


class Invitations(EventView):
    @extend_schema(summary="Who is invited", responses=InvitationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(InvitationSerializer, self.tournament(slug).invitations.select_related("player"))

    @extend_schema(
        summary="Invite a player", request=NewInvitationSerializer, responses={201: InvitationSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        made = admission.invite(self.actor, self.tournament(slug), **self.body(NewInvitationSerializer))
        return Response(InvitationSerializer(made).data, 201)


class OneInvitation(EventView):
    @extend_schema(summary="Take an invitation back", responses={204: None})
    def delete(self, request: Request, slug: str, username: str) -> Response:
        admission.uninvite(self.actor, self.tournament(slug), find_player(username))
        return Response(status=204)


class Bans(EventView):
    @extend_schema(summary="The bans in force in the caller's clubs", responses=BanSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(BanSerializer, bans.kept_by(self.actor))

    @extend_schema(summary="Ban a player", request=NewBanSerializer, responses={201: BanSerializer})
    def post(self, request: Request) -> Response:
        return Response(BanSerializer(bans.ban(self.actor, **self.body(NewBanSerializer))).data, 201)


class OneBan(EventView):
    @extend_schema(summary="Lift a ban", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        bans.lift(self.actor, get_object_or_404(bans.kept_by(self.actor), pk=id))
        return Response(status=204)
