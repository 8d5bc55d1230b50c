"""What events add to a player's page, which lies in a layer below them."""

from typing import Any

from django import template

from players.models import Player
from tournaments.brackets.selectors.titles import titles_of

TITLES_SHOWN = 5

register = template.Library()


@register.inclusion_tag("public/clubs/titles.html")
def player_titles(player: Player) -> dict[str, Any]:
    titles = titles_of(player)
    return {"count": len(titles), "latest": titles[:TITLES_SHOWN], "earlier": titles[TITLES_SHOWN:]}
