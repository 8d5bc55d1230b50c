from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import User
from players.names import validate_name
from tournaments.clubs.models import Club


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
