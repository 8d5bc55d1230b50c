from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import User
from players.names import validate_name
from tournaments.clubs.models import Club
from tournaments.formats.league import Ladder
from tournaments.formats.points import Scheme

MAX_MOVING = 1000


class SeasonQuerySet(models.QuerySet["Season"]):
    def directed_by(self, user: User | AnonymousUser) -> "SeasonQuerySet":
        return self.filter(club__in=Club.objects.directed_by(user))


class Season(models.Model):
    name = models.CharField(_("name"), max_length=100, validators=[validate_name])
    slug = models.SlugField(
        _("slug"), max_length=60, unique=True, help_text=_("The last part of its address.")
    )
    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons", verbose_name=_("club"))
    #: `formats.points.Scheme`, as JSON. With none, a league goes by its divisions, and a race by wins.
    points = models.JSONField(_("points"), null=True, blank=True)
    up = models.PositiveSmallIntegerField(
        _("places that go up and down"),
        default=1,
        validators=[MaxValueValidator(MAX_MOVING)],
        help_text=_("Between each two divisions of a league."),
    )
    up_wins = models.PositiveSmallIntegerField(
        _("or: up with at least this many wins"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_MOVING)],
    )
    down_wins = models.PositiveSmallIntegerField(
        _("or: down with at most this many wins"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_MOVING)],
    )
    previous = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="following")
    created_at = models.DateTimeField(default=timezone.now)

    objects = SeasonQuerySet.as_manager()

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/seasons/{self.slug}/"

    @property
    def scheme(self) -> Scheme:
        return Scheme(win=1) if self.points is None else Scheme.from_json(self.points)

    @property
    def ladder(self) -> Ladder:
        return Ladder(self.up, self.up_wins, self.down_wins)

    def is_directed_by(self, user: User | AnonymousUser) -> bool:
        return self.club.is_directed_by(user)
