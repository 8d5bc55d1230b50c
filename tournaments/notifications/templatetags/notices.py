"""This app's parts of other apps' pages."""

from typing import Any

from django import template

from players.models import User
from tournaments.brackets.models import Pairing
from tournaments.brackets.selectors.appointments import claimable_from
from tournaments.matches.models import Match
from tournaments.notifications.models.messages import Audience
from tournaments.notifications.selectors import agenda, messages, notices
from tournaments.notifications.selectors.announcements import shown_to
from tournaments.notifications.selectors.preferences import preferences_of
from tournaments.notifications.services.texts import LONGEST

MOST_COUNTED = 99
MOST_PAIRINGS = 200

register = template.Library()


@register.inclusion_tag("notifications/parts/bell.html")
def bell(user: User) -> dict[str, Any]:
    return {"unread": notices.unread(user)[:MOST_COUNTED].count()}


@register.inclusion_tag("notifications/parts/announcements.html")
def announcements(audience: Audience, most: int = 5) -> dict[str, Any]:
    """The latest stands open, and those before it are folded away."""
    return {"announcements": list(shown_to(audience)[:most]), "audience": audience}


@register.simple_tag
def agenda_of(user: User) -> dict[str, Any]:
    """A pairing with a match on the site adds to that match's row. The rest have rows of their own."""
    items = agenda.items(user, list(agenda.pairings_of(user).open()[:MOST_PAIRINGS]))
    return {
        "others": [item for item in items if not (item.sitting and item.sitting.match_id)],
        "by_match": {item.sitting.match_id: item for item in items if item.sitting},
        "check_ins": agenda.to_check_in(user),
        "preferences": preferences_of(user),
    }


@register.filter
def of_match(found: dict[str, Any] | str, match_id: int) -> agenda.Item | None:
    """A page with no agenda passes an empty string."""
    return found["by_match"].get(match_id) if isinstance(found, dict) else None


@register.simple_tag
def pairing_at(match: Match, own_seats: list[int]) -> dict[str, Any] | None:
    """What the board offers a player of an event's match."""
    if not own_seats or match.kind != Match.Kind.EVENT:
        return None
    pairing = (
        Pairing.objects.filter(match=match).first() or Pairing.objects.filter(boards__match=match).first()
    )
    if pairing is None:
        return None
    return {
        "pairing": pairing,
        "claim_from": pairing.match_id and claimable_from(pairing),
        "longest": LONGEST,
    }


@register.inclusion_tag("notifications/parts/efforts.html")
def efforts(pairing: Pairing) -> dict[str, Any]:
    """Nothing for two who were simply called to a table."""
    found = messages.efforts(pairing)
    return {"efforts": found if pairing.match_id or any(each.tried for each in found) else []}
