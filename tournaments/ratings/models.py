"""`Result` is the ledger and is never deleted. `Change` and `Rating` are worked out from it.

A `ClubRating` is worked out from one club's part of the ledger and from its `PastResult`s.
"""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player
from tournaments.clubs.models import Club
from tournaments.formats.ratings import SETTLED


class Ledger(models.Model):
    """One row, which every writer locks: a correction can reach any player's rating."""

    places = models.BigIntegerField(default=0)
    #: Raised whenever a rating may have changed.
    revision = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.places} places given"


class Result(models.Model):
    """A rated match. Results count in the order (`at`, `place`)."""

    key = models.CharField(
        _("key"), max_length=100, help_text=_("Names the match or pairing that this came from.")
    )
    winner = models.ForeignKey(
        Player, on_delete=models.PROTECT, related_name="rated_wins", verbose_name=_("winner")
    )
    loser = models.ForeignKey(
        Player, on_delete=models.PROTECT, related_name="rated_losses", verbose_name=_("loser")
    )
    length = models.PositiveSmallIntegerField(_("length"))
    credit = models.FloatField(
        _("credit"), default=1, help_text=_("The share of the usual gain that the winner gets.")
    )
    at = models.DateTimeField(_("played at"))
    place = models.BigIntegerField(_("place"), help_text=_("Orders results of the same instant."))
    label = models.TextField(
        _("label"), blank=True, help_text=_("Where it was played, such as the event's name.")
    )
    link = models.TextField(_("link"), blank=True, help_text=_("The path of a page on this site."))
    club = models.ForeignKey(
        Club, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("club")
    )
    recorded_at = models.DateTimeField(_("recorded at"), default=timezone.now)
    withdrawn_at = models.DateTimeField(
        _("withdrawn at"), null=True, blank=True, help_text=_("When it was corrected or voided.")
    )

    class Meta:
        verbose_name = _("rated result")
        verbose_name_plural = _("rated results")
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=Q(withdrawn_at=None), name="result_stands_once")
        ]
        indexes = [
            models.Index(fields=["at", "place"], name="result_order"),
            models.Index(
                fields=["club", "at", "place"], condition=Q(club__isnull=False), name="result_by_club"
            ),
        ]

    def __str__(self) -> str:
        return _("%(winner)s beat %(loser)s to %(length)s") % {
            "winner": self.winner,
            "loser": self.loser,
            "length": self.length,
        }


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

    STAYS_IN_MERGE = ("player", "opponent")  # worked out again instead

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

    STAYS_IN_MERGE = ("player",)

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


class PastImport(models.Model):
    """One file or paste of a club's history, which can be taken out again as a whole."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    #: How many results it added, and the first and last of their days.
    count = models.PositiveIntegerField()
    first_day = models.DateField()
    last_day = models.DateField()
    #: Ids of the players that it made.
    newcomers = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.club}: {self.first_day} – {self.last_day}"


class PastResult(models.Model):
    """A match from a club's own books. These count by day and then by id, before that day's events."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="past_results", db_index=False)
    source = models.ForeignKey(PastImport, models.CASCADE, related_name="results")
    day = models.DateField()
    winner = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    loser = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    length = models.PositiveSmallIntegerField()
    credit = models.FloatField(default=1)
    #: Such as `7-3`, the winner's points first.
    score = models.CharField(max_length=9, blank=True)
    event = models.CharField(max_length=200, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["club", "day", "id"], name="past_order"),
            models.Index(fields=["winner", "loser"], name="past_wins"),
            models.Index(fields=["loser", "winner"], name="past_losses"),
        ]

    def __str__(self) -> str:
        return f"{self.day}: {self.winner} – {self.loser}"


class ClubRating(Figures):
    """A player's figures from one club's results alone. Whoever has none there has no row."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="ratings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_ratings")
    played_at = models.DateTimeField()

    STAYS_IN_MERGE = ("player",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="club_rating_once")]
        indexes = [models.Index(fields=["club", "-rating", "player"], name="club_rating_list")]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.2f}"
