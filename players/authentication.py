"""Bearer tokens for the API."""

import hashlib
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from players.models import Token, User

_TOKENS = Token.objects.select_related("user__player")


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()


class BearerAuthentication(BaseAuthentication):
    """One query finds the account and its player, and nothing is written: this runs on every move."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        try:
            token = _TOKENS.get(digest=digest_of(secret.strip()))
        except Token.DoesNotExist:
            raise AuthenticationFailed(_("That token is unknown or has been revoked.")) from None
        if not token.user.is_active:
            raise AuthenticationFailed(_("That account has been suspended."))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": _("A token from `POST /api/v1/tokens/`.")}
