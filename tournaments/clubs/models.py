from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player, User
from players.names import validate_name

LOWEST_RATING, HIGHEST_RATING = 500, 3000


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
    description = models.TextField(
        _("description"), max_length=4000, blank=True, help_text=_("Where and when you meet. It is public.")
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


class Member(models.Model):
    """A person in a club. Only their name, and that they belong, is public."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    #: Someone who has left keeps their row, since the club's ratings still rest on it.
    active = models.BooleanField(_("still a member"), default=True)
    note = models.CharField(
        _("note"),
        max_length=100,
        blank=True,
        validators=[validate_name],
        help_text=_("Tells them from a namesake, such as “the younger”."),
    )
    number = models.CharField(_("federation number"), max_length=30, blank=True, validators=[validate_name])
    email = models.EmailField(_("e-mail address"), blank=True)
    phone = models.CharField(_("phone"), max_length=40, blank=True, validators=[validate_name])
    starting_rating = models.PositiveSmallIntegerField(
        _("starting rating"),
        null=True,
        blank=True,
        validators=[MinValueValidator(LOWEST_RATING), MaxValueValidator(HIGHEST_RATING)],
        help_text=_("In the club's own ratings, before their first result. Empty: 1500."),
    )
    joined_at = models.DateTimeField(default=timezone.now)

    PRIVATE_DETAILS = ("note", "number", "email", "phone")
    DETAILS = (*PRIVATE_DETAILS, "starting_rating")

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="member_once")]

    def __str__(self) -> str:
        return str(self.player)


class CustodyQuerySet(models.QuerySet["Custody"]):
    def held_by(self, user: User | AnonymousUser) -> "CustodyQuerySet":
        if not isinstance(user, User) or not user.may_organise:
            return self.none()
        if user.is_superuser:
            return self
        return self.filter(Q(club__in=Club.objects.directed_by(user)) | Q(club=None, organiser=user))


class Custody(models.Model):
    """Who keeps a record that has no account: its club or, without one, the organiser who made it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="custody")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="+")
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    #: The last part of a claim link, while one is out.
    secret = models.CharField(max_length=32, blank=True, db_index=True)
    secret_expires_at = models.DateTimeField(null=True, blank=True)

    objects = CustodyQuerySet.as_manager()

    STAYS_IN_MERGE = ("player",)

    class Meta:
        verbose_name = _("person")
        verbose_name_plural = _("people")

    def __str__(self) -> str:
        return str(self.player)

    @property
    def link(self) -> str:
        """The path of its claim link, or nothing."""
        is_out = self.secret and self.secret_expires_at and self.secret_expires_at > timezone.now()
        return f"/claim/{self.secret}/" if is_out else ""


class Spelling(models.Model):
    """How a club's history has written a member, so that a later change of name cannot double a result."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    key = models.TextField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="spellings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "key", "player"], name="spelling_once")]

    def __str__(self) -> str:
        return self.key


class Distinction(models.Model):
    """Two players of like names are two people, and are not to be suggested for a merge again."""

    one = models.ForeignKey(Player, models.CASCADE, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")

    STAYS_IN_MERGE = ("one", "other")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="distinction_once")]

    def __str__(self) -> str:
        return f"{self.one} ≠ {self.other}"


class Claim(models.Model):
    """An account says that a record with no account is its own."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        APPROVED = "approved", _("Approved")
        DECLINED = "declined", _("Declined")

    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="claims")
    message = models.CharField(_("message"), max_length=300, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField(default=timezone.now)

    STAYS_IN_MERGE = ("player",)

    def __str__(self) -> str:
        return f"{self.user}: {self.player}"


class OrganiserRequest(models.Model):
    """An account that waits for an administrator to make it an organiser."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    message = models.CharField(_("message"), max_length=300, blank=True)
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.user)
