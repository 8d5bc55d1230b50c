from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player
from tournaments.brackets.models.tournaments import Tournament


class Entry(models.Model):
    """A place in an event. It is not a person: a player can re-enter, and a substitute can take it over."""

    class Status(models.TextChoices):
        ENTERED = "entered", _("Entered")
        WAITING = "waiting", _("On the waiting list")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    #: 1, or more for a player's re-entry or another bot of the same level.
    number = models.PositiveSmallIntegerField(default=1)
    status = models.CharField(max_length=12, choices=Status, default=Status.ENTERED)
    seed = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text=_("For a draw by hand; 1 is best.")
    )
    checked_in = models.BooleanField(default=False)
    last_chance = models.BooleanField(_("wants the last chance"), default=False)
    #: Orders the waiting list. A player who leaves and comes back joins its end.
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = _("entries")
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player", "number"], name="entry_once")]
        indexes = [
            models.Index(fields=["tournament"], condition=Q(last_chance=True), name="entry_last_chance")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """Read from the player, so that a closed account's name leaves old brackets too."""
        return str(self.player) if self.number == 1 else f"{self.player} ({self.number})"

    @property
    def is_out(self) -> bool:
        return self.status in (self.Status.WITHDRAWN, self.Status.DISQUALIFIED)
