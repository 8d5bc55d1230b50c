"""Guests: an account with no password, held by one browser's session."""

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players.models import User
from players.names import new_handle
from tournaments.core import limits


def create_guest(request: HttpRequest) -> User:
    """Make a guest and sign the session in."""
    limits.spend("guest", request)
    handle = new_handle("guest-")
    guest = User.objects.create_user(
        handle, name=_("Guest %(tag)s") % {"tag": handle[-4:].upper()}, is_guest=True
    )
    login(request, guest)
    return guest
