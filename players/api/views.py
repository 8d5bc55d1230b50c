from typing import Any, cast

from django.conf import settings
from django.contrib.auth import authenticate, logout
from django.db.models import QuerySet
from django.middleware.csrf import get_token
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from players.api import serializers
from players.export import personal_data
from players.models import Token, User
from players.services import accounts, closing, create_guest, tokens
from players.services.checks import confirm_password
from tournaments.core import limits
from tournaments.core.refusals import Forbidden


def _read(serializer: type[Serializer[Any]], request: Request) -> dict[str, Any]:
    body = serializer(data=request.data)
    body.is_valid(raise_exception=True)
    return dict(body.validated_data)


class PrivateView(APIView):
    """Answers about the caller's own account, which no cache may keep."""

    permission_classes: list[type[BasePermission]] = [IsAuthenticated]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


class Players(PrivateView):
    permission_classes = [AllowAny]

    @extend_schema(
        request=serializers.RegistrationSerializer, responses={201: serializers.NewPlayerSerializer}
    )
    def post(self, request: Request) -> Response:
        """Register. Sent from a guest's session, it turns that guest into the account."""
        user = accounts.register(request._request, **_read(serializers.RegistrationSerializer, request))
        return Response(serializers.NewPlayerSerializer(user.player).data, status=201)


class Tokens(PrivateView):
    authentication_classes = []  # a revoked token in the header must not stop its replacement
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.CredentialsSerializer, responses={201: serializers.NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Trade a username and password for a bearer token. `name` is a label for your list of tokens."""
        body = _read(serializers.CredentialsSerializer, request)
        user = authenticate(request._request, username=body["username"], password=body["password"])
        if user is None:
            raise AuthenticationFailed(_("The username or the password is wrong."))
        token, secret = tokens.issue_token(user, body.get("name", ""))
        return Response({"id": token.pk, "token": secret}, status=201)

    def get_authenticate_header(self, request: Request) -> str:
        return "Bearer"


class Guests(PrivateView):
    permission_classes = [AllowAny]

    @extend_schema(request=None, responses=dict.fromkeys((200, 201), serializers.GuestSessionSerializer))
    def post(self, request: Request) -> Response:
        """Sign this session in as a new guest. A caller who is signed in already gets 200 and stays so."""
        # Another site's form arrives without our cookie, and its answer would replace the player's session.
        origin = request.headers.get("Origin")
        if origin and origin != settings.SITE_URL and origin.partition("://")[2] != request.get_host():
            raise Forbidden(_("Another site cannot start a guest session here."))
        known = request.user.is_authenticated
        player = (self.user if known else create_guest(request._request)).player
        body = {"username": player.username, "name": player.name, "csrf_token": get_token(request._request)}
        return Response(body, status=200 if known else 201)


class Me(PrivateView):
    @extend_schema(responses=serializers.AccountSerializer)
    def get(self, request: Request) -> Response:
        """Your account."""
        return Response(serializers.AccountSerializer(self.user).data)

    @extend_schema(request=serializers.ProfileChangeSerializer, responses=serializers.AccountSerializer)
    def patch(self, request: Request) -> Response:
        """Change your name, your address or whether you get e-mail."""
        changes = _read(serializers.ProfileChangeSerializer, request)
        accounts.update_profile(request._request, self.user, **changes)
        return self.get(request)


class MyPassword(PrivateView):
    @extend_schema(request=serializers.PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change your password."""
        passwords = _read(serializers.PasswordChangeSerializer, request)
        accounts.change_password(request._request, self.user, **passwords)
        return Response(status=204)


class MyTokens(PrivateView, ListAPIView[Token]):
    """Your tokens, newest first."""

    serializer_class = serializers.TokenSerializer
    queryset = Token.objects.none()

    def get_queryset(self) -> QuerySet[Token]:
        return self.user.tokens.order_by("-pk")


class MyToken(PrivateView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke a token."""
        tokens.revoke_token(self.user, id)
        return Response(status=204)


class MyData(PrivateView):
    @extend_schema(responses=serializers.PersonalDataSerializer)
    def get(self, request: Request) -> Response:
        """Everything stored about you."""
        limits.spend("export", request)
        return Response(personal_data(self.user))


class Closing(PrivateView):
    @extend_schema(request=serializers.ClosingSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Close your account for good. Past results stay, without your name."""
        password = _read(serializers.ClosingSerializer, request)["password"]
        if not self.user.is_guest:
            confirm_password(request._request, self.user, password)
        closing.close_account(self.user)
        logout(request._request)
        return Response(status=204)
