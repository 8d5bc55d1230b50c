from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player, User
from tournaments.brackets.labels import entry_label
from tournaments.brackets.models.tournaments import Tournament


class Entry(models.Model):
    """A place in an event. It is not a person: a player can re-enter, and a substitute can take it over."""

    class Status(models.TextChoices):
        ENTERED = "entered", _("Entered")
        WAITING = "waiting", _("On the waiting list")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    OUT = (Status.WITHDRAWN, Status.DISQUALIFIED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    #: 1, or more for a player's re-entry or another bot of the same level.
    number = models.PositiveSmallIntegerField(default=1)
    #: 0, or which of the event's players of this name they are. See `services.entries.namesakes`.
    namesake = models.PositiveSmallIntegerField(default=0)
    status = models.CharField(max_length=12, choices=Status, default=Status.ENTERED)
    seed = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text=_("For a draw by hand; 1 is best.")
    )
    #: On the waiting list until a director approves, however many places are free.
    awaits_approval = models.BooleanField(default=False)
    checked_in = models.BooleanField(default=False)
    last_chance = models.BooleanField(_("wants the last chance"), default=False)
    #: A seat in the play-off of an event with qualifiers, bought for this round of it.
    bought_round = models.PositiveSmallIntegerField(null=True, blank=True)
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
        return self.label

    @property
    def name(self) -> str:
        """Read from the player, so that a closed account's name leaves old brackets too."""
        return entry_label(self.player, self.number)

    @property
    def label(self) -> str:
        """The name and, where the event has two players of that name, what tells them apart."""
        return entry_label(self.player, self.number, self.namesake)

    @property
    def is_out(self) -> bool:
        return self.status in self.OUT

    def includes(self, user: User) -> bool:
        if self.player.is_side:
            return self.player.members.filter(person__user=user).exists()
        return self.player.user_id == user.pk

    def is_held_by(self, user: User) -> bool:
        """They answer for it: the player, either of a pair, or a team's captain."""
        if self.player.is_team:
            return self.player.members.filter(person__user=user, is_captain=True).exists()
        return self.includes(user)


class ProxyEntry(models.Model):
    """Someone else put an account into an entry. Its owner is told, and can say that it is not theirs."""

    class Status(models.TextChoices):
        OPEN = "open", _("Not answered")
        ACCEPTED = "accepted", _("Accepted")
        DISOWNED = "disowned", _("Disowned")

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="proxies", verbose_name=_("entry"))
    #: Kept here, so that handing the entry to a substitute does not put it out of their reach.
    player = models.ForeignKey(Player, models.CASCADE, related_name="proxy_entries", verbose_name=_("player"))
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("entered by")
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("entered at"), default=timezone.now)
    answered_at = models.DateTimeField(_("answered at"), null=True, blank=True)

    class Meta:
        verbose_name = _("entry made for a player")
        verbose_name_plural = _("entries made for players")
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.player}, {self.entry.tournament}"


class Separation(models.Model):
    """Two entries that are not to meet early in the first stage, such as two of one family."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="separations")
    #: The one with the lower id comes first.
    entry0 = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    entry1 = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    #: Of a Swiss. Every other format keeps them apart in its first round.
    rounds = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["entry0", "entry1"], name="separation_once")]

    def __str__(self) -> str:
        return f"{self.entry0}, {self.entry1}"

    @property
    def entry_ids(self) -> tuple[int, int]:
        return self.entry0_id, self.entry1_id
