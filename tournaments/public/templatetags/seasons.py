"""Seasons, for the pages of the apps below them."""

from typing import Any

from django import template

from players.models import Player
from tournaments.clubs.models import Club
from tournaments.seasons.selectors import tables

register = template.Library()

LEADERS = 10
SEASONS = 10


@register.inclusion_tag("public/seasons/of_club.html")
def club_season(club: Club) -> dict[str, Any]:
    seasons = list(club.seasons.order_by("-pk")[: 3 * SEASONS])
    if not seasons:
        return {}
    shown = next(
        (season for season in seasons[:2] if tables.table(season)), seasons[0]
    )  # not one yet to begin
    others = [season for season in seasons if season != shown]
    return {"season": shown, "rows": tables.table(shown)[:LEADERS], "earlier": others}


@register.inclusion_tag("public/seasons/of_player.html")
def player_seasons(player: Player) -> dict[str, Any]:
    return {"places": [] if player.is_bot else tables.places_of(player, SEASONS)}
