from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import User
from players.names import validate_name
from tournaments.clubs.models import Club


class SeasonQuerySet(models.QuerySet["Season"]):
    def directed_by(self, user: User | AnonymousUser) -> "SeasonQuerySet":
        return self.filter(club__in=Club.objects.directed_by(user))


class Season(models.Model):
    name = models.CharField(_("name"), max_length=100, validators=[validate_name])
    slug = models.SlugField(
        _("slug"), max_length=60, unique=True, help_text=_("The last part of its address.")
    )
    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons", verbose_name=_("club"))
    created_at = models.DateTimeField(default=timezone.now)

    objects = SeasonQuerySet.as_manager()

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/seasons/{self.slug}/"

    def is_directed_by(self, user: User | AnonymousUser) -> bool:
        return self.club.is_directed_by(user)
