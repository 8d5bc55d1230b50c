from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player
from tournaments.brackets.models.tournaments import Tournament
from tournaments.clubs.models import Club


class Invitation(models.Model):
    """Lets a player enter themself, whatever the event asks of others."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="invitations")
    player = models.ForeignKey(Player, models.CASCADE, related_name="event_invitations")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="invitation_once")]

    def __str__(self) -> str:
        return f"{self.player}, {self.tournament}"


class BanQuerySet(models.QuerySet["Ban"]):
    def in_force(self) -> "BanQuerySet":
        return self.filter(Q(until=None) | Q(until__gte=timezone.localdate()))


class Ban(models.Model):
    """Keeps a player out of a club's events or, with no club, out of every event on the site."""

    club = models.ForeignKey(
        Club, models.CASCADE, null=True, blank=True, related_name="bans", verbose_name=_("club")
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="bans", verbose_name=_("player"))
    until = models.DateField(_("last day"), null=True, blank=True)
    reason = models.TextField(_("reason"), blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = BanQuerySet.as_manager()

    class Meta:
        verbose_name = _("ban")
        verbose_name_plural = _("bans")
        ordering = ["-id"]

    def __str__(self) -> str:
        return str(self.player)
