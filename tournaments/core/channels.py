"""The names of the channels that streams follow. A match stores its event's, so they cannot change."""

#: Hears of a change to any event.
EVENTS = "tournaments"
RATINGS = "ratings"

_EVENT = "tournament:"


def of_match(match_id: int) -> str:
    return f"match:{match_id}"


def of_player(username: str) -> str:
    return f"player:{username}"


def of_account(user_id: int) -> str:
    """Unlike a player's, only its owner may follow it."""
    return f"account:{user_id}"


def of_event(slug: str) -> str:
    return _EVENT + slug


def event_slug(channel: str) -> str:
    """Empty unless the channel is an event's."""
    return channel.removeprefix(_EVENT) if channel.startswith(_EVENT) else ""
