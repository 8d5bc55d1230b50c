"""Checks on what people type about themselves, shared by the pages, the API and the admin."""

from collections.abc import Callable

from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players.models import TAKEN, Player, User, named
from players.names import validate_name, validate_unreserved, validate_username
from players.posing import validate_not_posing
from tournaments.core.refusals import Forbidden, Invalid, invalid

PASSWORD_LENGTH = 256
EMAIL_LENGTH = 254


def check(**values: str) -> None:
    """Refuse with every field's fault at once."""
    faults = {}
    for field, value in values.items():
        try:
            _CHECKS[field](value)
        except ValidationError as error:
            faults[field] = error.messages
    if faults:
        raise Invalid(next(iter(faults.values()))[0], fields=faults)


def check_not_posing(name: str, username: str) -> None:
    try:
        validate_not_posing(name, username)
    except ValidationError as error:
        raise invalid("name", error.messages[0]) from None


def require_account(user: User) -> None:
    if user.is_guest:
        raise Forbidden(_("Sign up first: a guest cannot do this."))


def confirm_password(request: HttpRequest, user: User, password: str) -> None:
    """A borrowed phone or a stolen token is not enough to take an account. Wrong tries count as sign-ins."""
    if not password or authenticate(request, username=user.username, password=password) != user:
        raise invalid("password", _("Give your current password to do this."))


def _check_username(username: str) -> None:
    validate_username(username)
    validate_unreserved(username)
    if Player.objects.filter(named(username)).exists():
        raise ValidationError(TAKEN)


def _check_password(password: str) -> None:
    if len(password) > PASSWORD_LENGTH:
        raise ValidationError(
            _("A password has at most %(password_length)s characters.") % {"password_length": PASSWORD_LENGTH}
        )
    validate_password(password)


def _check_email(email: str) -> None:
    if len(email) > EMAIL_LENGTH:
        raise ValidationError(
            _("An e-mail address has at most %(email_length)s characters.") % {"email_length": EMAIL_LENGTH}
        )
    if email:
        validate_email(email)


_CHECKS: dict[str, Callable[[str], None]] = {
    "username": _check_username,
    "password": _check_password,
    "new_password": _check_password,
    "name": validate_name,
    "email": _check_email,
}
