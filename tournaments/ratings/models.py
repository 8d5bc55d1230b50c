"""`Result` is the ledger and is never deleted. `Change` and `Rating` are worked out from it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models import Player
from tournaments.formats.ratings import SETTLED


class Ledger(models.Model):
    """One row, which every writer locks: a correction can reach any player's rating."""

    places = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.places} places given"


class Result(models.Model):
    """A rated match. Results count in the order (`at`, `place`)."""

    key = models.CharField(max_length=100, help_text="Names the match or pairing that this came from.")
    winner = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="rated_wins")
    loser = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="rated_losses")
    length = models.PositiveSmallIntegerField()
    credit = models.FloatField(default=1, help_text="The share of the usual gain that the winner gets.")
    at = models.DateTimeField("played at")
    place = models.BigIntegerField(help_text="Orders results of the same instant.")
    label = models.TextField(blank=True, help_text="Where it was played, such as the event's name.")
    link = models.TextField(blank=True, help_text="The path of a page on this site.")
    recorded_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True, blank=True, help_text="When it was corrected or voided.")

    class Meta:
        verbose_name = "rated result"
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=Q(withdrawn_at=None), name="result_stands_once")
        ]
        indexes = [models.Index(fields=["at", "place"], name="result_order")]

    def __str__(self) -> str:
        return f"{self.winner} beat {self.loser} to {self.length}"


class Figures(models.Model):
    rating = models.FloatField()
    experience = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def provisional(self) -> bool:
        return self.experience < SETTLED


class Change(Figures):
    """What a standing result did to one of its players, and their figures after it."""

    result = models.ForeignKey(Result, on_delete=models.PROTECT, related_name="changes")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="changes", db_index=False)
    opponent = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    won = models.BooleanField()
    before = models.FloatField()
    # Copied from the result, so that one index gives a player's history in order.
    at = models.DateTimeField()
    place = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "at", "place"], name="change_order")]
        indexes = [models.Index(fields=["player", "opponent", "won"], name="change_head_to_head")]

    def __str__(self) -> str:
        return f"{self.player}: {self.moved:+.2f}"

    @property
    def moved(self) -> float:
        return self.rating - self.before


class Rating(Figures):
    """A player's figures now. Whoever has no standing result has no row."""

    player = models.OneToOneField(Player, on_delete=models.PROTECT, primary_key=True, related_name="rating")
    played_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["-rating", "player"], name="rating_list")]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.2f}"


class Rivalry(models.Model):
    """A player's unrated hosted matches against one opponent, counted as each ends: a bot plays millions."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="rivalries", db_index=False)
    opponent = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    met = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "opponent"], name="rivalry_once")]
        indexes = [models.Index(fields=["player", "-met"], name="rivalry_most_met")]

    def __str__(self) -> str:
        return f"{self.player} v {self.opponent}"
