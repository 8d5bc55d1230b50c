from typing import Any

from django.utils.translation import gettext_lazy
from rest_framework import serializers

from players.models import Player, Token, User
from players.names import NAME_LENGTH, USERNAME_LENGTH
from players.services.checks import EMAIL_LENGTH, PASSWORD_LENGTH
from tournaments.core.api.bodies import Body
from tournaments.core.api.fields import optional_text


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=PASSWORD_LENGTH, trim_whitespace=False, **options)


class RegistrationSerializer(Body):
    username = serializers.CharField(max_length=USERNAME_LENGTH)
    password = _password()
    name = optional_text(NAME_LENGTH)
    email = optional_text(EMAIL_LENGTH)
    wants_email = serializers.BooleanField(required=False)
    engine = serializers.BooleanField(required=False, help_text="A program will play this account. For good.")


class CredentialsSerializer(Body):
    username = serializers.CharField(max_length=EMAIL_LENGTH, help_text="Or the account's e-mail address.")
    password = _password()
    name = optional_text(NAME_LENGTH)


class ProfileChangeSerializer(Body):
    name = optional_text(NAME_LENGTH)
    email = optional_text(EMAIL_LENGTH)
    wants_email = serializers.BooleanField(required=False)
    language = optional_text(10)
    password = _password(required=False, help_text=gettext_lazy("Needed to change `email`."))


class PasswordChangeSerializer(Body):
    password = _password()
    new_password = _password()


class ClosingSerializer(Body):
    password = _password(default="", help_text=gettext_lazy("A guest has none."))


class NewPlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = read_only_fields = ("username", "name")


class GuestSessionSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    name = serializers.CharField()
    csrf_token = serializers.CharField(help_text="Send it as `X-CSRFToken` with this session's writes.")


class AccountSerializer(serializers.ModelSerializer[User]):
    """Only ever shown to its owner."""

    name = serializers.CharField(source="player.name", read_only=True)
    email = serializers.CharField(read_only=True)

    class Meta:
        model = User
        fields = read_only_fields = (
            "username",
            "name",
            "email",
            "wants_email",
            "is_guest",
            "is_organiser",
            "language",
        )


class TokenSerializer(serializers.ModelSerializer[Token]):
    current = serializers.SerializerMethodField(help_text="Whether this request was made with it.")

    class Meta:
        model = Token
        fields = read_only_fields = ("id", "name", "ending", "created_at", "current")

    def get_current(self, token: Token) -> bool:
        return bool(self.context["request"].auth == token)


class NewTokenSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    token = serializers.CharField(help_text="Shown this once.")


class PersonalDataSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    exported_at = serializers.DateTimeField()
    account = serializers.DictField()
    records = serializers.DictField(child=serializers.ListField(child=serializers.DictField()))
