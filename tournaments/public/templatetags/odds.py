from typing import Any

from django import template

from players.models import Player
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.people import entries_of
from tournaments.core.charts import Chart
from tournaments.forecasts.services.odds import current
from tournaments.public.display.event import Event
from tournaments.public.display.odds import movement

EVENTS_SHOWN = 3

register = template.Library()


@register.simple_tag
def favourites(event: Event, most: int) -> list[tuple[Entry, float]]:
    titles = event.odds.titles
    return [
        (event.entries[pk], titles[pk])
        for pk in event.odds.order[:most]
        if titles[pk] and pk in event.entries
    ]


@register.simple_tag
def title_chance(event: Event, entry: Entry) -> float:
    return event.odds.titles.get(entry.pk, 0)


@register.simple_tag
def favourites_chart(event: Event, leaders: list[tuple[Entry, float]]) -> Chart | None:
    return movement(event.tournament, [entry for entry, _ in leaders])


@register.inclusion_tag("public/parts/player_odds.html")
def player_odds(player: Player) -> dict[str, Any]:
    """Their chances in the events that they are still in."""
    playing = entries_of(player).filter(
        status=Entry.Status.ENTERED, tournament__status=Tournament.Status.RUNNING, tournament__show_odds=True
    )
    entries = playing.select_related("tournament", "player").order_by("-pk")[:EVENTS_SHOWN]
    chances = [(entry, current(entry.tournament).titles.get(entry.pk)) for entry in entries]
    return {
        "events": [
            (entry.tournament, share, movement(entry.tournament, [entry]))
            for entry, share in chances
            if share
        ]
    }
