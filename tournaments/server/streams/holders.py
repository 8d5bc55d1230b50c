"""Who holds a stream. Anyone may read one, but a player's own shows that they are present."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from players.authentication import BearerAuthentication
from players.models import Player, User
from tournaments.core import channels
from tournaments.matches.models import Match
from tournaments.matches.services.presence import Watch
from tournaments.server.streams.followers import Follower, MatchFollower
from tournaments.server.streams.own import OwnFollower


def watch_of(follower: Follower, authorization: str, cookies: str) -> Watch | None:
    """None unless the stream could keep its holder ready for a match."""
    if not (authorization or cookies):
        return None
    if isinstance(follower, MatchFollower):
        if not Match.objects.filter(pk=follower.match_id, status=Match.Status.WAITING).exists():
            return None
        player = holder(authorization, cookies)
        return (player.pk, follower.match_id) if player else None
    if isinstance(follower, OwnFollower):  # a browser holds this on pages that show no board
        return (follower.player.pk, None) if authorization else None
    if not follower.channel.startswith(channels.of_player("")):
        return None
    player = holder(authorization, cookies)
    return (player.pk, None) if player and follower.channel == channels.of_player(player.username) else None


def holder(authorization: str, cookies: str) -> Player | None:
    request = HttpRequest()
    request.META["HTTP_AUTHORIZATION"] = authorization
    try:
        if by_token := BearerAuthentication().authenticate(Request(request)):
            return by_token[0].player
    except AuthenticationFailed:
        return None
    key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = get_user(request)
    return user.player if isinstance(user, User) else None
