from typing import Any

from django import template

from players.models import Player
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.people import entries_of
from tournaments.brackets.selectors.proxies import unanswered

PROXIES_SHOWN = 5

register = template.Library()


@register.inclusion_tag("public/parts/own_events.html")
def own_events(player: Player) -> dict[str, Any]:
    """The events under way that a player is in. A match at a real board is found on its event's page."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    entered = running.filter(
        pk__in=entries_of(player).filter(status=Entry.Status.ENTERED).values("tournament")
    )
    return {"events": entered.order_by("name"), "player": player}


@register.inclusion_tag("public/parts/entered_by_others.html")
def entered_by_others(player: Player, tournament: Tournament | None = None) -> dict[str, Any]:
    """The entries that others made for this account, in one event or in any, to accept or disown."""
    proxies = unanswered(player).filter(entry__tournament=tournament) if tournament else unanswered(player)
    return {"proxies": proxies[:PROXIES_SHOWN]}
