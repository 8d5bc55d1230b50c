from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import User
from players.names import validate_name


class ClubQuerySet(models.QuerySet["Club"]):
    def directed_by(self, user: User | AnonymousUser) -> "ClubQuerySet":
        if not isinstance(user, User) or not user.may_organise:
            return self.none()
        return self if user.is_superuser else self.filter(directors=user)


class Club(models.Model):
    name = models.CharField(_("name"), max_length=100, validators=[validate_name])
    slug = models.SlugField(
        _("slug"), max_length=60, unique=True, help_text=_("The last part of its address.")
    )
    directors = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="directed_clubs")
    created_at = models.DateTimeField(default=timezone.now)

    objects = ClubQuerySet.as_manager()

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.slug}/"

    def is_directed_by(self, user: User | AnonymousUser) -> bool:
        return Club.objects.directed_by(user).filter(pk=self.pk).exists()
