"""Every password check goes through here, so the site, the admin and the API share one limit."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db.models.functions import Lower
from django.http import HttpRequest

from players.models import User
from tournaments.core import limits

#: An address is not unique: a family may share one. Each account costs a password check.
ACCOUNTS_AN_ADDRESS = 4


class AccountBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        """Count failures by username and address together, so a stranger elsewhere cannot lock one out."""
        if request is None or username is None:
            return super().authenticate(request, username, password, **kwargs)
        address = limits.address_of(request)
        who = f"{address} {username.lower()}"
        limits.spend_as("sign_in", address, who)
        check = super().authenticate
        user = next(filter(None, (check(request, each, password) for each in _meant(username))), None)
        if user is not None:
            limits.refund("sign_in", address, who)
            limits.spend_as("signed_in", address, f"user {user.pk}")
        return user

    def get_user(self, user_id: int) -> User | None:
        return User.objects.select_related("player").filter(pk=user_id, is_active=True).first()


def _meant(typed: str) -> list[str]:
    """The usernames that were meant by a username or an e-mail address, the oldest account first."""
    name = typed.removeprefix("@")
    if "@" not in name or not name.isprintable():
        return [name]
    accounts = User.objects.alias(address=Lower("email")).filter(address=name.lower(), is_active=True)
    return list(accounts.order_by("pk").values_list("username", flat=True)[:ACCOUNTS_AN_ADDRESS]) or [name]
