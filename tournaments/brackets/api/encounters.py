"""What the API says of sides and boards, and of why a match waits."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.brackets.api.fields import ScoreField
from tournaments.brackets.models import Board, Pairing
from tournaments.brackets.selectors.boards import boards_in
from tournaments.brackets.selectors.waits import why_waiting
from tournaments.core.api.fields import one_of, two

WAITING_HELP = "Why it has no table yet, where a festival's break or another event holds it up."


class SideMemberSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="person.username")
    name = serializers.CharField(source="person.name")
    captain = serializers.BooleanField(source="is_captain")


class BoardSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="From 1. One beyond the event's `boards` is a decider.")
    status = one_of(["waiting", "ready", "playing", "finished", "void"])
    players = serializers.SerializerMethodField(help_text="Usernames. Null until both line-ups are in.")
    names = serializers.SerializerMethodField()
    winner = serializers.IntegerField(source="winner_id", allow_null=True, help_text="An entry's id.")
    score = ScoreField()
    walkover = serializers.BooleanField()
    match = serializers.IntegerField(source="match_id", allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    waiting = serializers.SerializerMethodField(help_text=WAITING_HELP)

    @extend_schema_field(two(serializers.CharField(allow_null=True)))
    def get_players(self, board: Board) -> list[str | None]:
        return [player.username for player in board.players] or [None, None]

    @extend_schema_field(two(serializers.CharField(allow_null=True)))
    def get_names(self, board: Board) -> list[str | None]:
        return [str(player) for player in board.players] or [None, None]

    def get_waiting(self, board: Board) -> str:
        return str(self.context["waits"].get(board, ""))


class Extras:
    """The boards and waits of some pairings. With no encounter and no wait among them, it reads nothing."""

    def __init__(self, pairings: Sequence[Pairing]) -> None:
        self.boards = boards_in([pairing for pairing in pairings if pairing.is_encounter])
        self.waits = why_waiting([*pairings, *(board for some in self.boards.values() for board in some)])

    def boards_of(self, pairing: Pairing) -> Any:
        boards = self.boards.get(pairing.pk)
        return (
            [dict(each) for each in BoardSerializer(boards, many=True, context={"waits": self.waits}).data]
            if boards
            else []
        )


class PairingList(serializers.ListSerializer[Any]):
    extras: Extras

    def to_representation(self, data: Any) -> list[Any]:
        pairings = list(data)
        self.extras = Extras(pairings)
        return super().to_representation(pairings)
