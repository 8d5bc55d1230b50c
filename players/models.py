"""Accounts, the players who sit at boards, and what hangs on an account."""

from contextlib import AbstractContextManager
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models, transaction
from django.db.models import Q, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from players.names import (
    NAME_LENGTH,
    USERNAME_LENGTH,
    is_username,
    validate_name,
    validate_unreserved,
    validate_username,
)
from tournaments.core import languages
from tournaments.core.searching import FoldedName

TAKEN = _("That username is taken.")
#: How the handle of a pair or a team begins. An account's username may begin so too.
PAIR, TEAM = "pair-", "team-"


def named(username: str) -> Q:
    """Match a username in any letter case, through the unique index. Any text at all is safe to pass."""
    if not is_username(username):
        return Q(pk__in=[])
    return Q(Exact(Lower("username"), Value(username.lower())))


def sides(path: str = "") -> Q:
    """The rows that stand for a pair or a team, and so for no person. `path` leads to one: "player__"."""
    is_pair, is_team = (Q(**{f"{path}username__startswith": prefix}) for prefix in (PAIR, TEAM))
    return Q(**{f"{path}user": None}) & (is_pair | is_team)


SIDES = sides()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.select_related("player").get(named(username or ""))

    def create_user(
        self, username: str, email: str = "", password: str | None = None, name: str = "", **fields: Any
    ) -> "User":
        """Make an account and its player together: no account is ever without one."""
        fields.setdefault("is_staff", fields.get("is_organiser", False))
        user = self.model(username=username, email=self.normalize_email(email), **fields)
        user.set_password(password)  # slow on purpose, so it is done before the transaction
        with transaction.atomic():
            user.save()
            Player.objects.create(user=user, username=username, name=name or username)
        return user

    def create_superuser(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "User":
        rights: dict[str, Any] = {"is_staff": True, "is_superuser": True, "is_organiser": True}
        return self.create_user(username, email, password, **fields | rights)


class User(AbstractBaseUser, PermissionsMixin):
    """Someone who can sign in. All that is public about them is on their `Player`."""

    class EmailStatus(models.TextChoices):
        UNCONFIRMED = "unconfirmed"
        CONFIRMED = "confirmed"
        #: Stored by 1.0.0 or made by the operator. It gets the mail that 1.0.0 sent, and no other.
        ASSUMED = "assumed"

    username = models.CharField(
        _("username"),
        max_length=USERNAME_LENGTH,
        unique=True,
        validators=[validate_username, validate_unreserved],
        error_messages={"unique": TAKEN},
    )
    email = models.EmailField(_("e-mail address"), blank=True)
    email_status = models.CharField(
        max_length=12, choices=EmailStatus, default=EmailStatus.ASSUMED, db_default="assumed", editable=False
    )
    wants_email = models.BooleanField(_("notices by e-mail"), default=False)
    #: Empty: the browser's, and English for mail.
    language = models.CharField(_("language"), max_length=10, blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_organiser = models.BooleanField(
        _("organiser"), default=False, help_text=_("Can create events in the admin, and run their own.")
    )
    is_staff = models.BooleanField(
        _("can open the admin"), default=False, help_text=_("Set for organisers and their assistants.")
    )
    is_active = models.BooleanField(
        _("active"), default=True, help_text=_("Untick to stop this account's sign-ins and tokens.")
    )
    date_joined = models.DateTimeField(_("date joined"), default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [
            models.UniqueConstraint(Lower("username"), name="user_any_case", violation_error_message=TAKEN)
        ]
        indexes = [
            models.Index(Lower("email"), name="user_email"),
            models.Index(fields=["date_joined"], condition=Q(is_guest=True), name="user_guest_joined"),
        ]

    @property
    def takes_mail(self) -> bool:
        return self.wants_email and bool(self.email) and self.email_status != self.EmailStatus.UNCONFIRMED

    def own_language(self) -> AbstractContextManager[None]:
        """Words made inside this are for them, whoever or whatever is running the code."""
        return translation.override(languages.offered(self.language) or settings.LANGUAGE_CODE)

    @property
    def may_organise(self) -> bool:
        return self.is_active and (self.is_organiser or self.is_superuser)


class Player(models.Model):
    """Whoever takes a seat: an account, a guest, a bot, or an entrant who only plays at real boards."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="player"
    )
    username = models.CharField(
        _("username"), max_length=USERNAME_LENGTH, unique=True, validators=[validate_username]
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH, validators=[validate_name])
    folded = FoldedName(default="", editable=False)
    bot_level = models.CharField(max_length=20, blank=True)
    is_engine = models.BooleanField(
        _("program"), default=False, help_text=_("An account that a program plays.")
    )
    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    #: Set on a record that a merge has emptied. Its address and its name lead to this player.
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, editable=False, related_name="former_records"
    )

    PRIVATE_FIELDS = ("folded",)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(Lower("username"), name="player_any_case", violation_error_message=TAKEN)
        ]

    def __str__(self) -> str:
        return self.name or self.username

    def get_absolute_url(self) -> str:
        if self.is_side:
            return f"/sides/{self.username}/"
        return reverse("ratings:player", args=[self.username])

    @property
    def is_bot(self) -> bool:
        return bool(self.bot_level)

    @property
    def is_guest(self) -> bool:
        """Told by the reserved handle, so it needs no query and outlasts the guest's session."""
        return self.username.startswith("guest-")

    @property
    def is_closed(self) -> bool:
        return self.username.startswith("closed-")

    @property
    def is_unregistered(self) -> bool:
        """Entered by name, to play at real boards."""
        return self.user_id is None and self.username.startswith("entrant-")

    @property
    def is_pair(self) -> bool:
        return self.user_id is None and self.username.startswith(PAIR)

    @property
    def is_team(self) -> bool:
        return self.user_id is None and self.username.startswith(TEAM)

    @property
    def is_side(self) -> bool:
        """Holds a seat for its `members`, and is no person."""
        return self.is_pair or self.is_team

    @property
    def people(self) -> list["Player"]:
        """The player themself, or a side's members in their order."""
        if not self.is_side:
            return [self]
        return [member.person for member in self.members.select_related("person")]

    def side_ids(self) -> list[int]:
        """The pairs and teams that this person is in."""
        return list(self.side_memberships.values_list("side", flat=True))


class SideMember(models.Model):
    """One of a pair, or of a team's squad."""

    side = models.ForeignKey(Player, models.CASCADE, related_name="members", db_index=False)
    person = models.ForeignKey(Player, models.PROTECT, related_name="side_memberships")
    #: From 0. Without a line-up, a squad plays in this order.
    order = models.PositiveSmallIntegerField()
    is_captain = models.BooleanField(default=False)
    #: The side was given no name, so it is called after its members.
    names_side = models.BooleanField(default=False)

    class Meta:
        ordering = ["side_id", "order"]
        constraints = [models.UniqueConstraint(fields=["side", "person"], name="side_member_once")]

    def __str__(self) -> str:
        return f"{self.person}, {self.side}"


class Merge(models.Model):
    """A record with no account turned out to be another player. It holds what undoing that needs."""

    record = models.ForeignKey(Player, models.PROTECT, related_name="+")
    into = models.ForeignKey(Player, models.PROTECT, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    #: `players.journal.Journal`, as JSON.
    journal = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)

    PRIVATE_FIELDS = ("journal",)
    STAYS_IN_MERGE = ("record", "into")

    def __str__(self) -> str:
        return f"{self.record} → {self.into}"


class Token(models.Model):
    """An API token. Only its SHA-256 is kept: a token is random, so a slow hash would add nothing."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    ending = models.CharField(
        _("ending"), max_length=4, help_text=_("The last characters, to tell tokens apart.")
    )
    created_at = models.DateTimeField(_("created at"), default=timezone.now)

    PRIVATE_FIELDS = ("digest",)

    class Meta:
        verbose_name = _("token")
        verbose_name_plural = _("tokens")

    def __str__(self) -> str:
        name = self.name or _("Token")
        return f"{name} (…{self.ending})"


class Letter(models.Model):
    """An e-mail that waits for a worker, deleted once sent. A link in it is made only as it is sent."""

    class Kind(models.TextChoices):
        NOTICE = "notice"
        RESET = "reset"
        CONFIRM = "confirm"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="letters")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTICE)
    subject = models.CharField(max_length=200)
    body = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.subject


class Tally(models.Model):
    """How often one caller has done one thing in the current window. See `tournaments.core.limits`."""

    key = models.CharField(max_length=64, primary_key=True)
    spent = models.IntegerField()
    expires = models.BigIntegerField(db_index=True, help_text="Seconds since 1970.")

    def __str__(self) -> str:
        return f"{self.key}: {self.spent}"
