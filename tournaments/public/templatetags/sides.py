"""Qualifiers, pairs and teams, for other pages."""

from typing import Any

from django import template

from players.models import Player
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.qualifiers import progress_of

SIDES_SHOWN = 12

register = template.Library()


@register.inclusion_tag("public/parts/sides_of.html")
def sides_of(player: Player) -> dict[str, Any]:
    entries = Entry.objects.filter(player__members__person=player, number=1)
    return {"entries": entries.select_related("player", "tournament").order_by("-pk")[:SIDES_SHOWN]}


@register.inclusion_tag("public/parts/qualifying.html")
def qualifying(tournament: Tournament) -> dict[str, Any]:
    return {"progress": progress_of(tournament), "tournament": tournament}
