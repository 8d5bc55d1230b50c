from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from players.models import Player
from tournaments.brackets.models.entries import Entry
from tournaments.brackets.models.pairings import Pairing, Scored
from tournaments.brackets.models.tournaments import Play
from tournaments.matches.models import Match


class BoardQuerySet(models.QuerySet["Board"]):
    def undecided(self) -> "BoardQuerySet":
        return self.filter(decided_at=None)

    def named(self) -> "BoardQuerySet":
        """Both line-ups are in, so anyone may see who plays."""
        return self.filter(player0__isnull=False, player1__isnull=False)

    def begun(self) -> "BoardQuerySet":
        return self.filter(Q(decided_at__isnull=False) | Q(match__started_at__isnull=False))

    def called(self) -> "BoardQuerySet":
        return self.undecided().exclude(table=None, match=None)


class Board(Scored, models.Model):
    """One match of an encounter, which is a pairing of two teams."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="boards", db_index=False)
    #: From 1. One beyond the event's `boards` is a decider.
    number = models.PositiveSmallIntegerField()
    #: Its own, as a correction can exchange the seats of a pairing that has been played.
    entry0 = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    entry1 = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    #: Null until that side's line-up is in. One side alone is a secret.
    player0 = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    player1 = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")

    play = models.CharField(max_length=10, choices=Play)
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="+")
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    #: As a pairing's.
    wait = models.JSONField(null=True, blank=True)
    opened_at = models.DateTimeField(null=True, blank=True)

    decided_at = models.DateTimeField(null=True, blank=True)
    #: Null in a decided board if neither came.
    winner = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    score0 = models.PositiveSmallIntegerField(null=True, blank=True)
    score1 = models.PositiveSmallIntegerField(null=True, blank=True)
    walkover = models.BooleanField(default=False)

    objects = BoardQuerySet.as_manager()

    class Meta:
        ordering = ["pairing_id", "number"]
        constraints = [models.UniqueConstraint(fields=["pairing", "number"], name="board_once")]
        indexes = [models.Index(fields=["pairing"], condition=Q(decided_at=None), name="board_undecided")]

    def __str__(self) -> str:
        return _("Board %(number)s") % {"number": self.number}

    @property
    def entry_ids(self) -> tuple[int, int]:
        return self.entry0_id, self.entry1_id

    @property
    def is_named(self) -> bool:
        return self.player0_id is not None and self.player1_id is not None

    @property
    def players(self) -> list[Player]:
        """Nobody, until both line-ups are in."""
        return [self.player0, self.player1] if self.player0 and self.player1 else []

    @property
    def status(self) -> str:
        """As a pairing's."""
        if self.decided_at is not None:
            return Pairing.Status.FINISHED if self.winner_id else Pairing.Status.VOID
        if self.match is not None and self.match.started_at is not None:
            return Pairing.Status.PLAYING
        return Pairing.Status.READY if self.opened_at else Pairing.Status.WAITING

    @property
    def awaits_table(self) -> bool:
        return self.status == Pairing.Status.READY and self.play == Play.BOARD and self.table is None

    @property
    def winning_player(self) -> Player | None:
        return None if self.winner_id is None else self.players[self.entry_ids.index(self.winner_id)]

    def player_of(self, entry_id: int) -> Player | None:
        return self.player0 if entry_id == self.entry0_id else self.player1

    def name_player(self, entry_id: int, player: Player) -> None:
        if entry_id == self.entry0_id:
            self.player0 = player
        else:
            self.player1 = player
