from datetime import datetime

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player, User
from players.names import validate_name
from tournaments.clubs.models import Club
from tournaments.formats.settings import MAX_FIELD


class FestivalQuerySet(models.QuerySet["Festival"]):
    def directed_by(self, user: User | AnonymousUser) -> "FestivalQuerySet":
        if not isinstance(user, User) or not user.may_organise:
            return self.none()
        if user.is_superuser:
            return self
        return self.filter(models.Q(owner=user) | models.Q(club__in=Club.objects.directed_by(user)))


class Festival(models.Model):
    name = models.CharField(_("name"), max_length=100, validators=[validate_name])
    slug = models.SlugField(
        _("slug"), max_length=60, unique=True, help_text=_("The last part of its address.")
    )
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="festivals")
    club = models.ForeignKey(
        Club, models.SET_NULL, null=True, blank=True, related_name="festivals", verbose_name=_("club")
    )
    description = models.TextField(_("description"), max_length=4000, blank=True)
    tables = models.PositiveSmallIntegerField(
        _("tables"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_FIELD)],
        help_text=_("How many boards the room has. Empty: as many as needed."),
    )
    #: Raised by each change to the festival itself. Its events have their own.
    revision = models.PositiveBigIntegerField(default=0)
    #: When a break next begins or ends.
    call_due = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = FestivalQuerySet.as_manager()

    class Meta:
        verbose_name = _("festival")
        verbose_name_plural = _("festivals")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/festivals/{self.slug}/"

    def is_directed_by(self, user: User | AnonymousUser) -> bool:
        return Festival.objects.directed_by(user).filter(pk=self.pk).exists()


class Reservation(models.Model):
    """A table that is not given out in turn: the one with the camera, or a player's own."""

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="reservations", db_index=False)
    table = models.PositiveSmallIntegerField(_("table"))
    #: All their matches are played here. Only the directors see whose it is.
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["table"]
        constraints = [
            models.UniqueConstraint(fields=["festival", "table"], name="reservation_once"),
            models.UniqueConstraint(fields=["festival", "player"], name="reservation_one_each"),
        ]

    def __str__(self) -> str:
        return _("Table %(table)s") % {"table": self.table}


class BreakQuerySet(models.QuerySet["Break"]):
    def not_over(self, now: datetime) -> "BreakQuerySet":
        return self.filter(models.Q(ends_at=None) | models.Q(ends_at__gt=now))

    def on(self, now: datetime) -> "BreakQuerySet":
        return self.not_over(now).filter(starts_at__lte=now)


class Break(models.Model):
    """No match is called meanwhile. Those at the tables play on."""

    class Kind(models.TextChoices):
        BREAK = "break", _("Break")
        NIGHT = "night", _("End of the day")

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="breaks")
    kind = models.CharField(_("kind"), max_length=5, choices=Kind, default=Kind.BREAK)
    starts_at = models.DateTimeField(_("from"))
    #: Null: until a director resumes.
    ends_at = models.DateTimeField(_("until"), null=True, blank=True)

    objects = BreakQuerySet.as_manager()

    class Meta:
        ordering = ["starts_at", "id"]

    def __str__(self) -> str:
        return self.get_kind_display()
