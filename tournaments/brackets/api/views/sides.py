"""Pairs and teams: their members, line-ups and boards."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players.names import NAME_LENGTH
from tournaments.brackets.api import answers, requests
from tournaments.brackets.api.answers import PairingSerializer
from tournaments.brackets.api.base import EventView
from tournaments.brackets.api.fields import ScoreField, UsernameField, entry_id, reason_text
from tournaments.brackets.api.views.entries import PlayersToo
from tournaments.brackets.models import Result
from tournaments.brackets.selectors.boards import boards_of, line_up_of
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.entries import squads
from tournaments.brackets.services.locking import MAX_REASON
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.teams import boards, line_ups
from tournaments.core.api.bodies import Body
from tournaments.formats.line_ups import MAX_BOARDS


class SquadSerializer(Body):
    members = requests.MembersField()
    name = serializers.CharField(max_length=NAME_LENGTH, required=False, allow_blank=True)
    captain = UsernameField(required=False)


class NewLineUpSerializer(Body):
    entry = entry_id()
    players = serializers.ListField(
        child=UsernameField(), min_length=1, max_length=MAX_BOARDS, help_text="From the first board down."
    )


class LineUpSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField()
    named = serializers.BooleanField()
    players = serializers.ListField(
        child=serializers.CharField(), help_text="Until both are in, empty but for that team's members."
    )


class BoardOutcomeSerializer(Body):
    kind = serializers.ChoiceField(Result.Kind.choices, default=Result.Kind.PLAYED.value)
    winner = entry_id(allow_null=True, default=None)
    score = ScoreField(default=None)


class BoardResultSerializer(BoardOutcomeSerializer):
    reason = reason_text()


class CorrectedBoardSerializer(BoardOutcomeSerializer):
    keep_draw = serializers.BooleanField(default=None, allow_null=True)


class BoardCorrectionSerializer(CorrectedBoardSerializer):
    reason = serializers.CharField(max_length=MAX_REASON)
    token = serializers.CharField(max_length=64, allow_blank=True, default="", help_text="From the preview.")


class Members(PlayersToo):
    @extend_schema(
        summary="Change the members of a pair or a team",
        request=SquadSerializer,
        responses=answers.EntrySerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        entry = squads.set_members(self.actor, self.entry(id), **self.body(SquadSerializer))
        return Response(answers.EntrySerializer(entry).data)


class LineUps(EventView):
    needs = None

    @extend_schema(
        summary="The line-ups, as far as the caller may see them", responses=LineUpSerializer(many=True)
    )
    def get(self, request: Request, id: int) -> Response:
        pairing = self.pairing(id)
        rows, laid_out = [], boards_of(pairing)
        for entry in pairing.entries if laid_out else ():
            players = [player.username for player in line_up_of(laid_out, entry)]
            is_shown = laid_out[0].is_named or entry.includes(self.actor)
            rows.append({"entry": entry.pk, "named": bool(players), "players": players if is_shown else []})
        return self.page(LineUpSerializer, rows)

    @extend_schema(summary="Name a team's line-up", request=NewLineUpSerializer, responses=PairingSerializer)
    def post(self, request: Request, id: int) -> Response:
        pairing, given = self.pairing(id), self.body(NewLineUpSerializer)
        return self.show_pairing(line_ups.name(self.actor, pairing, given["entry"], given["players"]))


class SquadOrder(EventView):
    needs = Role.ASSISTANT

    @extend_schema(
        summary="Let a team with no line-up play in its squad's order",
        request=None,
        responses=PairingSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        return self.show_pairing(line_ups.use_squad_order(self.actor, self.pairing(id)))


class BoardResult(EventView):
    needs = None

    @extend_schema(
        summary="Enter a board's result", request=BoardResultSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int, number: int) -> Response:
        pairing, given = self.pairing(id), self.body(BoardResultSerializer)
        return self.show_pairing(boards.record(self.actor, pairing, number, _outcome(given), given["reason"]))


class BoardTable(EventView):
    @extend_schema(
        summary="Move a board to another table", request=requests.TableSerializer, responses=PairingSerializer
    )
    def post(self, request: Request, id: int, number: int) -> Response:
        pairing, given = self.pairing(id), self.body(requests.TableSerializer)
        return self.show_pairing(boards.set_table(self.actor, pairing, number, **given))


class PreviewBoardCorrection(EventView):
    @extend_schema(
        summary="What correcting a board would change",
        request=CorrectedBoardSerializer,
        responses=answers.CorrectionPreviewSerializer,
    )
    def post(self, request: Request, id: int, number: int) -> Response:
        pairing, given = self.pairing(id), self.body(CorrectedBoardSerializer)
        shown = boards.preview(self.actor, pairing, number, _outcome(given), given["keep_draw"])
        return Response(answers.CorrectionPreviewSerializer(shown).data)


class CorrectBoard(EventView):
    @extend_schema(
        summary="Correct a board's result",
        request=BoardCorrectionSerializer,
        responses=answers.CorrectionPreviewSerializer,
    )
    def post(self, request: Request, id: int, number: int) -> Response:
        pairing, given = self.pairing(id), self.body(BoardCorrectionSerializer)
        done = boards.correct(
            self.actor, pairing, number, _outcome(given), given["reason"], given["token"], given["keep_draw"]
        )
        return Response(answers.CorrectionPreviewSerializer(done).data)


def _outcome(given: dict[str, Any]) -> Outcome:
    return Outcome(Result.Kind(given["kind"]), given["winner"], given["score"])
