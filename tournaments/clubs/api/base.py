from collections.abc import Iterable, Sequence
from typing import Any, cast

from rest_framework.generics import GenericAPIView
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from players.models import User
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import club_at
from tournaments.clubs.services.checks import require_director


class ClubView(GenericAPIView[Any]):
    permission_classes: Sequence[type[BasePermission]] = [IsAuthenticated]

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)

    def own_club(self, slug: str) -> Club:
        """The services check too. This makes a stranger's answer 403, whatever they sent."""
        club = club_at(slug)
        require_director(self.actor, club)
        return club

    def read(self, kind: type[Serializer[Any]], partial: bool = False) -> dict[str, Any]:
        """The query of a GET, or else the body."""
        request = self.request
        given = kind(
            data=request.query_params if request.method in ("GET", "HEAD") else request.data, partial=partial
        )
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)

    def page(self, kind: type[Serializer[Any]], rows: Iterable[Any]) -> Response:
        return self.get_paginated_response(kind(self.paginate_queryset(cast(Any, rows)), many=True).data)
