"""Accounts for any test."""

from itertools import count

from rest_framework.test import APIClient

from players.authentication import digest_of
from players.models import Player, Token, User

PASSWORD = "lovers-leap-65"
_numbers = count(1)


def make_user(username=None, **fields):
    """It has no password unless one is given, since hashing is slow."""
    return User.objects.create_user(username or f"player{next(_numbers)}", **fields)


def make_player(username=None, **fields):
    return make_user(username, **fields).player


def make_organiser(username=None, **fields):
    return make_user(username, is_organiser=True, **fields)


def make_guest():
    return make_user(f"guest-{next(_numbers)}", is_guest=True)


def bot(level="easy"):
    """The migration makes the bots, but a test that commits empties the tables afterwards."""
    defaults = {"name": f"{level.title()} bot", "bot_level": level}
    return Player.objects.get_or_create(username=f"bot-{level}", defaults=defaults)[0]


def token_for(who):
    secret = f"test-token-{next(_numbers)}"
    user = who.user if isinstance(who, Player) else who
    Token.objects.create(user=user, digest=digest_of(secret), ending=secret[-4:])
    return secret


def api_as(who=None):
    """An API client with a real token for a user or a player; anonymous for None."""
    client = APIClient()
    client.default_format = "json"
    if who is not None:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {token_for(who)}")
    return client
