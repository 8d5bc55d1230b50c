"""Every password check goes through here, so the site, the admin and the API share one limit."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from players.models import User
from tournaments.core import limits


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
        user = super().authenticate(request, username, password, **kwargs)
        if user is not None:
            limits.refund("sign_in", address, who)
            limits.spend_as("signed_in", address, f"user {user.pk}")
        return user

    def get_user(self, user_id: int) -> User | None:
        return User.objects.select_related("player").filter(pk=user_id, is_active=True).first()
