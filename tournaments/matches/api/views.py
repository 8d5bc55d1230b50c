from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine.rules.actions import Kind
from engine.rules.codec import Json, position_from_json
from engine.rules.dice import commitment
from engine.rules.position_check import check_position
from engine.rules.variants import VARIANTS
from players.models import Player, User
from tournaments.core import arrival, limits
from tournaments.matches import presenting, selectors
from tournaments.matches.api import requests, schema
from tournaments.matches.models import Match, Preset
from tournaments.matches.services import creation, playing, presence, waits
from tournaments.matches.services.log import as_refusals

# Building a serializer copies its fields, which costs more than refereeing a move. Validating keeps no state.
_ACTION = requests.ActionSerializer()


def _valid(serializer: serializers.Serializer[Any], data: Any) -> Json:
    valid: Json = serializer.run_validation(data)
    return valid


def _caller(request: Request) -> Player:
    return cast(User, request.user).player


def _viewer(request: Request) -> Player | None:
    return _caller(request) if request.user.is_authenticated else None


def _polled(request: Request, match_id: int) -> Match:
    match, viewer = selectors.match_by_id(match_id), _viewer(request)
    arrival.current().is_onlooker = not (match.seats_of(viewer) or match.invite)
    presence.note_request([match], viewer)
    waits.note_fetch([match], viewer)
    return match


def _spend_a_challenge(request: Request) -> None:
    limits.spend("guest_match" if _caller(request).is_guest else "challenge", request)


class Presets(GenericAPIView[Preset]):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The presets that a match can be played under", responses=schema.PresetSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        page = self.paginate_queryset(Preset.objects.all()) or []
        return self.get_paginated_response([presenting.preset(preset) for preset in page])


class Plays(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The legal plays in any position",
        request=requests.PlaysQuerySerializer,
        responses=schema.PlaysSerializer,
    )
    def post(self, request: Request) -> Response:
        data = _valid(requests.PlaysQuerySerializer(), request.data)
        variant, position = VARIANTS[data["variant"]], position_from_json(data["position"])
        with as_refusals():
            check_position(variant, position)
        return Response({"plays": presenting.plays(variant, position, tuple(data["dice"]))})


class Challenges(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="Challenge a bot or a player",
        request=requests.ChallengeSerializer,
        responses={201: schema.MatchSerializer},
    )
    def post(self, request: Request) -> Response:
        data = _valid(requests.ChallengeSerializer(), request.data)
        player = _caller(request)
        with as_refusals():
            terms = data["preset"].terms(data["length"]).with_options(data["cube"], data["gammons"])
        _spend_a_challenge(request)
        match = creation.challenge(player, data["opponent"], terms)
        return Response(selectors.describe(match, player), status=201)


class Rematch(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(summary="Offer or accept a rematch", request=None, responses=schema.MatchSerializer)
    def post(self, request: Request, id: int) -> Response:
        player = _caller(request)
        _spend_a_challenge(request)
        return Response(selectors.describe(creation.rematch(id, player), player))


class MyMatches(GenericAPIView[Match]):
    permission_classes = [IsAuthenticated]

    @extend_schema(summary="The caller's unfinished matches", responses=schema.MatchSerializer(many=True))
    def get(self, request: Request) -> Response:
        player = _caller(request)
        page = self.paginate_queryset(selectors.unfinished_matches(player)) or []
        presence.note_request(page, player)
        waits.note_fetch(page, player)
        return self.get_paginated_response([selectors.describe(match, player) for match in page])


class OneMatch(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A match as it stands", responses=schema.MatchSerializer)
    def get(self, request: Request, id: int) -> Response:
        return Response(selectors.describe(_polled(request, id), _viewer(request)))


class Actions(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="Say ready, roll, move, double, resign and so on",
        request=requests.ActionSerializer,
        responses=schema.ChangedMatchSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        data, player = _valid(_ACTION, request.data), _caller(request)
        if data["action"] == requests.READY:
            draft = playing.ready(id, player, data.get("seed", ""))
        else:
            draft = playing.act(
                id, player, data["seq"], Kind(data["action"]), lambda: requests.read_action(data)
            )
        return Response(draft.shown_to(player))


class Readiness(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(summary="Take Ready back", request=None, responses={200: schema.ChangedMatchSerializer})
    def delete(self, request: Request, id: int) -> Response:
        player = _caller(request)
        return Response(playing.take_back_ready(id, player).shown_to(player))


class Join(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="Take an open seat", request=requests.JoinSerializer, responses=schema.ChangedMatchSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        data, player = _valid(requests.JoinSerializer(), request.data), _caller(request)
        return Response(creation.join(id, player, data["invite"]).shown_to(player))


class Events(GenericAPIView[Any]):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The log",
        parameters=[requests.AfterSerializer],
        responses=schema.MatchEventSerializer(many=True),
    )
    def get(self, request: Request, id: int) -> Response:
        after = _valid(requests.AfterSerializer(), request.query_params)["after"]
        page = self.paginate_queryset(selectors.log(_polled(request, id).pk, after)) or []
        return self.get_paginated_response([presenting.event(row) for row in page])


class Steps(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Every order in which the roll can be played", responses=schema.StepGraphSerializer
    )
    def get(self, request: Request, id: int) -> Response:
        return Response(presenting.steps(_polled(request, id)))


class Replay(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The board after each event",
        parameters=[requests.ReplayQuerySerializer],
        responses=schema.ReplaySerializer,
    )
    def get(self, request: Request, id: int) -> Response:
        game = _valid(requests.ReplayQuerySerializer(), request.query_params).get("game")
        match = selectors.match_by_id(id)
        history = selectors.game_history(match, game) if game else selectors.history(match)
        return Response({"frames": [presenting.frame(row, live) for row, live in history]})


class Dice(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="What is needed to verify the dice", responses=schema.DiceSerializer)
    def get(self, request: Request, id: int) -> Response:
        match = selectors.match_by_id(id)
        shown: Json = {
            "commitment": commitment(bytes.fromhex(match.secret)) if match.secret else None,
            "seeds": list(match.live_state().seeds),
            "rolls": selectors.rolls(match),
        }
        if match.secret and match.status == Match.Status.FINISHED:
            shown["secret"] = match.secret
        return Response(shown)
