"""Running an event as a whole: its start, its rules, its desk and its helpers."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from players.models import User, named
from tournaments.brackets.api import answers, requests
from tournaments.brackets.api.base import EventView
from tournaments.brackets.models import Note
from tournaments.brackets.models.records import with_text
from tournaments.brackets.selectors.desk import desk
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.entries import amending
from tournaments.brackets.services.lifecycle import new_rules, running, staff
from tournaments.brackets.services.scheduling import clocks
from tournaments.core.refusals import Missing, invalid

_EVENT = answers.TournamentSerializer


class Start(EventView):
    @extend_schema(summary="Start an event; a worker makes the draw", request=None, responses={202: _EVENT})
    def post(self, request: Request, slug: str) -> Response:
        return self.show_tournament(running.start(self.actor, self.tournament(slug)), 202)


class Close(EventView):
    @extend_schema(summary="End an event as it stands", request=requests.ReasonSerializer, responses=_EVENT)
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        return self.show_tournament(
            running.close(self.actor, tournament, **self.body(requests.ReasonSerializer))
        )


class CheckInAll(EventView):
    @extend_schema(summary="Check in everyone who has a place", request=None, responses=_EVENT)
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        amending.check_in_all(self.actor, tournament)
        return self.show_tournament(tournament)


class PauseAll(EventView):
    @extend_schema(summary="Pause every hosted match", request=requests.ReasonSerializer, responses=_EVENT)
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        clocks.pause_all(self.actor, tournament, **self.body(requests.ReasonSerializer))
        return self.show_tournament(tournament)


class ResumeAll(EventView):
    @extend_schema(summary="Resume every hosted match", request=requests.ReasonSerializer, responses=_EVENT)
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        clocks.resume_all(self.actor, tournament, **self.body(requests.ReasonSerializer))
        return self.show_tournament(tournament)


class NewRules(EventView):
    @extend_schema(
        summary="How the presets now differ from the event's copies", responses=answers.NewRulesSerializer
    )
    def get(self, request: Request, slug: str) -> Response:
        return Response(answers.NewRulesSerializer(new_rules.offer(self.tournament(slug))).data)

    @extend_schema(
        summary="Take the presets' new rules",
        request=requests.PreviewTokenSerializer,
        responses=answers.NewRulesSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        taken = new_rules.take(
            self.actor, self.tournament(slug), **self.body(requests.PreviewTokenSerializer)
        )
        return Response(answers.NewRulesSerializer(taken).data)


class Desk(EventView):
    needs = Role.ASSISTANT

    @extend_schema(summary="What is ready, playing and overdue", responses=answers.DeskSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(answers.DeskSerializer(desk(self.tournament(slug))).data)


class Audit(EventView):
    @extend_schema(
        summary="Who did what and why, newest first", responses=answers.AuditRecordSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        page = with_text(self.paginate_queryset(self.tournament(slug).audit.all()) or ())
        return self.get_paginated_response(answers.AuditRecordSerializer(page, many=True).data)


class DismissNote(EventView):
    @extend_schema(summary="Take a note off the desk", request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        running.dismiss_note(self.actor, get_object_or_404(Note, pk=id))
        return Response(status=204)


class Assistants(EventView):
    @extend_schema(summary="Those who may enter results", responses=requests.AssistantSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(requests.AssistantSerializer, self.tournament(slug).assistants.order_by("username"))

    @extend_schema(
        summary="Add an assistant",
        request=requests.AssistantSerializer,
        responses={201: requests.AssistantSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        user = _account(**self.body(requests.AssistantSerializer))
        staff.add_assistant(self.actor, tournament, user)
        return Response(requests.AssistantSerializer(user).data, status=201)


class OneAssistant(EventView):
    @extend_schema(summary="Remove an assistant", responses={204: None})
    def delete(self, request: Request, slug: str, username: str) -> Response:
        tournament = self.tournament(slug)
        user = tournament.assistants.filter(named(username)).first()
        if user is None:
            raise Missing(_("The event has no assistant with that username."))
        staff.remove_assistant(self.actor, tournament, user)
        return Response(status=204)


class HandOver(EventView):
    @extend_schema(
        summary="Give the event to another organiser", request=requests.AssistantSerializer, responses=_EVENT
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        staff.hand_over(self.actor, tournament, _account(**self.body(requests.AssistantSerializer)))
        return self.show_tournament(tournament)


def _account(username: str) -> User:
    user = User.objects.filter(named(username)).first()
    if user is None:
        raise invalid("username", _("There is no account with that username."))
    return user
