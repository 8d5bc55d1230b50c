"""Qualifiers: who waits for one, who holds a seat, and the end of the entries."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api import answers
from tournaments.brackets.api.base import EventView
from tournaments.brackets.api.views.tournaments import Public
from tournaments.brackets.selectors.qualifiers import progress_of
from tournaments.brackets.services.entries import qualifying
from tournaments.core.refusals import Missing


class QualifiersSerializer(serializers.Serializer[Any]):
    size = serializers.IntegerField()
    started = serializers.IntegerField(help_text="How many qualifiers have started.")
    queue = answers.EntrySerializer(many=True, help_text="Waiting for the next, longest first.")
    seats = answers.EntrySerializer(many=True, help_text="In the play-off, won and then bought.")


class Qualifiers(Public):
    @extend_schema(summary="Who waits for a qualifier, and who holds a seat", responses=QualifiersSerializer)
    def get(self, request: Request, slug: str) -> Response:
        progress = progress_of(self.tournament(slug))
        if progress is None:
            raise Missing(_("This event has no qualifiers."))
        return Response(QualifiersSerializer(progress).data)


class CloseEntries(EventView):
    @extend_schema(
        summary="Take no more entries; the play-off is drawn when the last qualifier ends",
        request=None,
        responses=answers.TournamentSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        return self.show_tournament(qualifying.close_entries(self.actor, self.tournament(slug)))
