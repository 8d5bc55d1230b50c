"""Bearer tokens for the API."""

import hashlib
from typing import Any, cast

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from players.models import Player, Token, User
from tournaments.core.joined import Joined

_TOKEN = Joined(Token, "token")
_PLAYER = Joined(Player, "player")
_HOLDER = f"""
    SELECT account.*, {_TOKEN.columns}, {_PLAYER.columns}
    FROM players_token token
    JOIN players_user account ON account.id = token.user_id
    LEFT JOIN players_player player ON player.user_id = account.id
    WHERE token.digest = %s
"""


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()


class BearerAuthentication(BaseAuthentication):
    """One query finds the account and its player, and nothing is written: this runs on every move."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        user = next(iter(User.objects.raw(_HOLDER, [digest_of(secret.strip())])), None)
        if user is None:
            raise AuthenticationFailed(_("That token is unknown or has been revoked."))
        if not user.is_active:
            raise AuthenticationFailed(_("That account has been suspended."))
        if player := _PLAYER.of(user):
            user.player = player
        token = cast(Token, _TOKEN.of(user))
        token.user = user
        return user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": _("A token from `POST /api/v1/tokens/`.")}
