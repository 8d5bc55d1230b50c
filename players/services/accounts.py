"""Making an account, and changing one."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from players.models import TAKEN, Player, User
from players.names import tidy_name
from players.services import mail
from players.services.checks import check, check_not_posing, confirm_password, require_account
from players.services.naming import rename
from tournaments.core import languages, limits
from tournaments.core.refusals import Conflict, TooOften, invalid

_UNCONFIRMED = User.EmailStatus.UNCONFIRMED


def register(
    request: HttpRequest,
    username: str,
    password: str,
    name: str = "",
    email: str = "",
    wants_email: bool = False,
    engine: bool = False,
) -> User:
    """Make an account. A guest who asks becomes that account, and so keeps their matches."""
    name = tidy_name(name)
    check(username=username, password=password, name=name, email=email)
    check_not_posing(name, username)
    _check_wish(email, wants_email)
    limits.spend_as("register", limits.address_of(request))
    try:
        if isinstance(request.user, User) and request.user.is_guest:
            user = _promote(request.user, username, password, name, email, wants_email)
            update_session_auth_hash(request, user)
        else:
            user = User.objects.create_user(
                username, email, password, name, email_status=_UNCONFIRMED, wants_email=wants_email
            )
    except IntegrityError:  # someone took it since the check
        raise invalid("username", str(TAKEN)) from None
    if not user.language and languages.current() != settings.LANGUAGE_CODE:  # so that their mail is in it too
        choose_language(user, languages.current())
    if engine:
        user.player.is_engine = True
        user.player.save(update_fields=["is_engine"])
    _ask_to_confirm(request, user)
    return user


def _promote(guest: User, username: str, password: str, name: str, email: str, wants_email: bool) -> User:
    hashed = make_password(password)
    with transaction.atomic():
        promoted = User.objects.filter(pk=guest.pk, is_guest=True).update(
            username=username,
            password=hashed,
            email=email,
            email_status=_UNCONFIRMED,
            wants_email=wants_email,
            is_guest=False,
            date_joined=timezone.now(),
        )
        if not promoted:
            raise Conflict(_("This guest has already signed up."))
        rename(guest.player, name or username, username)
    guest.refresh_from_db()
    return guest


def update_profile(
    request: HttpRequest,
    user: User,
    name: str | None = None,
    email: str | None = None,
    wants_email: bool | None = None,
    password: str = "",
    language: str | None = None,
) -> None:
    """Change what is given. A new address needs the password, because resets are sent there."""
    require_account(user)
    name = user.player.name if name is None else tidy_name(name) or user.username
    email = user.email if email is None else email
    if wants_email is None:
        wants_email = user.wants_email and bool(email)
    check(name=name, email=email)
    if name != user.player.name:
        check_not_posing(name, user.username)
    _check_wish(email, wants_email)
    changes: dict[str, object] = {"email": email, "wants_email": wants_email}
    if language is not None:
        changes["language"] = languages.checked(language)
    is_new_wish = (email, wants_email) != (user.email, user.wants_email)
    if email != user.email:
        confirm_password(request, user, password)
        changes["email_status"] = _UNCONFIRMED
    with transaction.atomic():
        # Filtered, so that a request racing the account's closing cannot write the details back.
        if User.objects.filter(pk=user.pk, is_active=True).update(**changes):
            rename(user.player, name)
    user.refresh_from_db()
    if is_new_wish:
        _ask_to_confirm(request, user)


def choose_language(user: User, code: str) -> None:
    user.language = languages.checked(code)
    User.objects.filter(pk=user.pk, is_active=True).update(language=user.language)


def change_password(request: HttpRequest, user: User, password: str, new_password: str) -> None:
    """Other browsers are signed out. Tokens stay, since their owner can see and revoke them."""
    require_account(user)
    check(new_password=new_password)
    confirm_password(request, user, password)
    user.set_password(new_password)
    user.save(update_fields=["password"])
    if request.session.session_key:
        update_session_auth_hash(request, user)


def reset_password(user: User, new_password: str) -> None:
    """The account may have been in other hands, so its tokens end with its sessions."""
    check(new_password=new_password)
    user.set_password(new_password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        user.tokens.all().delete()
        for step in settings.PASSWORD_RESET_STEPS:
            import_string(step)(user)


@transaction.atomic
def save_account(user: User) -> None:
    """Store an administrator's edit. The way into the admin and the player's handle follow from it."""
    user.is_staff = user.is_organiser or user.is_superuser
    if User.objects.filter(pk=user.pk).exclude(email=user.email).exists():
        user.email_status = _UNCONFIRMED
    user.save()
    new = {"username": user.username, "name": user.username}
    player = Player.objects.get_or_create(user=user, defaults=new)[0]
    rename(player, player.name, user.username)


def _check_wish(email: str, wants_email: bool) -> None:
    if wants_email and not email:
        raise invalid("email", _("Give an address, or turn e-mail off."))


def _ask_to_confirm(request: HttpRequest, user: User) -> None:
    """The change stands even past the address's limit. The link can be asked for later."""
    if settings.EMAIL_ENABLED and user.wants_email and not user.takes_mail:
        with suppress(TooOften):
            mail.request_confirmation(request, user)
