"""Festivals and qualifiers, on the desk's other pages."""

from typing import Any

from django import template

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.qualifiers import Progress, progress_of
from tournaments.festivals.selectors.room import festivals_for

FESTIVALS_SHOWN = 4

register = template.Library()


@register.inclusion_tag("admin/desk/festivals/of_user.html")
def own_festivals(user: User) -> dict[str, Any]:
    return {"festivals": festivals_for(user).order_by("-pk")[:FESTIVALS_SHOWN]}


@register.simple_tag
def qualifiers_of(event: Tournament) -> Progress | None:
    return progress_of(event)
