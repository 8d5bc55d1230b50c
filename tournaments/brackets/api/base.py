"""Finding the row that a route names, and checking the caller's role before their input."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, cast

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from players.models import User
from tournaments.brackets.api import answers
from tournaments.brackets.models import Entry, Pairing, Tournament
from tournaments.brackets.selectors import editions
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.services.locking import require
from tournaments.core.api.shared import shared_answer
from tournaments.core.refusals import Missing


class EventView(GenericAPIView[Any]):
    # The services check roles too. This check only makes a stranger's answer 403, whatever they sent.
    permission_classes: Sequence[type[BasePermission]] = [IsAuthenticated]
    #: None leaves it to the service, where the players themselves may act.
    needs: ClassVar[Role | None] = Role.OWNER

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)

    def role_in(self, tournament: Tournament) -> Role | None:
        return role(self.request.user, tournament)

    def tournament(self, slug: str) -> Tournament:
        tournament = Tournament.objects.filter(slug=slug).first()
        if tournament is None:
            raise Missing(_("There is no event with that slug."))
        self._check_role(tournament)
        return tournament

    def entry(self, id: int) -> Entry:
        entry = get_object_or_404(Entry.objects.select_related("tournament", "player"), pk=id)
        self._check_role(entry.tournament)
        return entry

    def pairing(self, id: int) -> Pairing:
        """An unpublished pairing exists only for those who run the event."""
        pairing = get_object_or_404(joined().select_related("tournament"), pk=id)
        if (
            pairing.release != Pairing.Release.PUBLISHED
            and self.role_in(pairing.tournament) is not Role.OWNER
        ):
            raise Missing(_("There is nothing at this address."))
        self._check_role(pairing.tournament)
        return pairing

    def body(self, kind: type[Serializer[Any]], partial: bool = False) -> dict[str, Any]:
        return _valid(kind(data=self.request.data, partial=partial))

    def query(self, kind: type[Serializer[Any]]) -> dict[str, Any]:
        return _valid(kind(data=self.request.query_params))

    def page(self, kind: type[Serializer[Any]], rows: Iterable[Any]) -> Response:
        page = self.paginate_queryset(cast(Any, rows))
        return self.get_paginated_response(kind(page, many=True, context=self.get_serializer_context()).data)

    def shared_page(
        self, slug: str, kind: type[Serializer[Any]], rows: Callable[[], Iterable[Any]]
    ) -> HttpResponseBase:
        """For a list that is the same whoever asks."""
        return shared_answer(self.request, editions.of_event(slug), lambda: self.page(kind, rows()))

    def show_tournament(self, tournament: Tournament, status: int = 200) -> Response:
        fresh = Tournament.objects.get(pk=tournament.pk)
        return Response(
            answers.TournamentSerializer(fresh, context=self.get_serializer_context()).data, status
        )

    def show_pairing(self, pairing: Pairing) -> Response:
        return Response(answers.PairingSerializer(joined().get(pk=pairing.pk)).data)

    def _check_role(self, tournament: Tournament) -> None:
        if self.needs is not None:
            require(self.role_in(tournament), self.needs)


def _valid(serializer: Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
