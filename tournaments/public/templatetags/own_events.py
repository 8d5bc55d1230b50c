from typing import Any

from django import template

from players.models import Player
from tournaments.brackets.models import Entry, Tournament

register = template.Library()


@register.inclusion_tag("public/parts/own_events.html")
def own_events(player: Player) -> dict[str, Any]:
    """The events under way that a player is in. A match at a real board is found on its event's page."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    entered = running.filter(entries__player=player, entries__status=Entry.Status.ENTERED)
    return {"events": entered.distinct().order_by("name")}
