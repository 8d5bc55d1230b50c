"""The streams' addresses, and whom each one follows."""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from players.selectors import find_player
from tournaments.brackets.models.tournaments import Tournament
from tournaments.core import channels
from tournaments.core.refusals import Invalid, Missing, Refusal
from tournaments.server.streams.followers import Follower, MatchFollower
from tournaments.server.streams.holders import holder
from tournaments.server.streams.own import OwnFollower

MOST_DIGITS = 9
MOST_ID_DIGITS = 18


class Asked(NamedTuple):
    """What a request for a stream says. `name` is the id, slug or username in its path."""

    name: str
    query: QueryDict
    last_event_id: str
    authorization: str = ""
    cookies: str = ""


class NotSignedIn(Refusal):
    status = 401
    code = "not_authenticated"


def _match(asked: Asked) -> Follower:
    after = asked.last_event_id or asked.query.get("after", "0")
    if not _is_number(asked.name):
        raise Missing(_("There is no such match."))
    if not _is_number(after):
        raise Invalid("Last-Event-ID and `after` must be the `seq` of an event.")
    return MatchFollower(int(asked.name), int(after), with_state=asked.query.get("state") == "1")


def _tournament(asked: Asked) -> Follower:
    if not Tournament.objects.filter(slug=asked.name).exists():
        raise Missing(_("There is no such tournament."))
    return Follower(channels.of_event(asked.name), resumed=bool(asked.last_event_id))


def _tournament_list(asked: Asked) -> Follower:
    return Follower(channels.EVENTS, resumed=bool(asked.last_event_id))


def _player(asked: Asked) -> Follower:
    if (player := find_player(asked.name)) is None:
        raise Missing(_("There is no such player."))
    return Follower(channels.of_player(player.username), resumed=bool(asked.last_event_id))


def _own(asked: Asked) -> Follower:
    if (player := holder(asked.authorization, asked.cookies)) is None:
        raise NotSignedIn(_("Sign in, or send a token that has not been revoked."))
    after = asked.last_event_id or asked.query.get("after", "")
    if after and not _is_number(after, MOST_ID_DIGITS):
        raise Invalid(_("Last-Event-ID and `after` must be the `id` of a notice."))
    return OwnFollower(
        player, int(after) if after else None, lambda: holder(asked.authorization, asked.cookies) == player
    )


def _ratings(asked: Asked) -> Follower:
    return Follower(channels.RATINGS, resumed=bool(asked.last_event_id))


def _is_number(text: str, most: int = MOST_DIGITS) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= most


class Route(NamedTuple):
    path: str
    follow: Callable[[Asked], Follower]  # may read the database
    description: str
    is_private: bool = False


ROUTES = (
    Route(
        "/api/v1/matches/{id}/stream/",
        _match,
        "The match's log and then each new event, one a frame, with its `seq` as the frame's `id`.",
    ),
    Route(
        "/api/v1/tournaments/{slug}/stream/",
        _tournament,
        '`{"type": "changed"}` when the event is worth fetching again, and '
        '`{"type": "score", "match": id, "score": [a, b]}` when a match\'s score changes.',
    ),
    Route(
        "/api/v1/players/{username}/stream/",
        _player,
        '`{"type": "changed"}` when the player\'s matches change.',
    ),
    Route(
        "/api/v1/me/stream/",
        _own,
        "Each of the caller's notices, with its `id` as the frame's, and "
        '`{"type": "turn", "match": id}` when a match waits for them. '
        "`Last-Event-ID` or `after` resumes after a notice.",
        is_private=True,
    ),
    Route("/api/v1/calendar/stream/", _tournament_list, '`{"type": "changed"}` when any event changes.'),
    Route("/api/v1/ratings/stream/", _ratings, '`{"type": "changed"}` when the rating list changes.'),
)
_PATTERNS = [(re.compile(re.sub(r"\{\w+\}", r"([^/\\x00]+)", route.path)), route) for route in ROUTES]


def find(path: str) -> tuple[Route, str] | None:
    """The route at a path, and the name that the path holds."""
    if path.endswith("/stream/"):
        for pattern, route in _PATTERNS:
            if found := pattern.fullmatch(path):
                return route, "".join(found.groups())
    return None
