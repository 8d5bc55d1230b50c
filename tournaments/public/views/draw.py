"""An event's front page: its brackets, cross tables or rounds."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.brackets.models import Entry
from tournaments.formats.settings import Format
from tournaments.public.display import grids
from tournaments.public.display.event import Drawn, Event
from tournaments.public.display.recent import read_event
from tournaments.public.display.trees import panels
from tournaments.public.views.frame import asked_stage, event_page, page_of, query_of, shared_event_page
from tournaments.public.views.lists import entrants_page

MOST_CARDS = 400  # beyond this, a page shows one part of a bracket at a time
MOST_CELLS = 4096  # of cross tables
MOST_GROUPS = 16
ROUND_PAGE = 128
MOST_FOUND = 6
LEADERS = 8


@require_safe
@shared_event_page
def draw(request: HttpRequest, slug: str) -> HttpResponse:
    event = read_event(slug)
    if not event.stages:
        return entrants_page(request, event)
    stage = asked_stage(request, event) or event.stages[-1]
    found = event.search(query_of(request))
    leaders = grids.overall_table(event, (line.standing for line in event.standings[:LEADERS]))
    return event_page(
        request,
        event,
        "draw",
        stage=stage,
        found=[(entry, grids.meetings(event, entry.pk)) for entry in found[:MOST_FOUND]],
        more_found=max(0, len(found) - MOST_FOUND),
        marked={entry.pk for entry in found},
        leaders=leaders,
        podium=[
            place
            for place in leaders.places[:4]
            if place.standing.rank <= 3 and not place.standing.disqualified
        ],
        **drawing_of(request, event, stage, found),
    )


def drawing_of(request: HttpRequest, event: Event, stage: Drawn, found: Sequence[Entry]) -> dict[str, Any]:
    show = _bracket if stage.settings.format.is_knockout else _rounds
    return show(request, event, stage, found)


def _bracket(request: HttpRequest, event: Event, stage: Drawn, found: Sequence[Entry]) -> dict[str, Any]:
    every = panels(stage, start=request.GET.get("from", ""))
    if sum(len(panel.cards) for panel in every) <= MOST_CARDS:
        return {"all_panels": every, "panels": every}
    # The part asked for, else the sought player's latest, else the first with a match on, else the finals.
    wanted = [
        *(panel for panel in every if panel.slug == request.GET.get("part")),
        *(p for p in reversed(every) if found and any(found[0].pk in c.pairing.entries for c in p.cards)),
        *(panel for panel in every if any(card.is_open for card in panel.cards)),
        *(panel for panel in every if panel.winner),
        *every,
    ]
    return {"all_panels": every, "panels": wanted[:1], "one_part": True}


def _rounds(request: HttpRequest, event: Event, stage: Drawn, found: Sequence[Entry]) -> dict[str, Any]:
    every = grids.rounds(stage)
    if not every:
        return {}
    asked = next((each for each in every if str(each.number) == request.GET.get("round")), None)
    shown = asked or grids.current_round(every)
    if stage.settings.format is Format.ROUND_ROBIN:
        size = -(-len(stage.facts.seats) // stage.settings.groups)
        groups = page_of(
            request, range(stage.settings.groups), max(1, min(MOST_GROUPS, MOST_CELLS // size**2))
        )
        cards = [card for card in shown.cards if card.fixture.group in groups.object_list]
        crosses = grids.cross_tables(event, stage, list(groups))
        return {"rounds": every, "round": shown, "cards": cards, "cross_tables": crosses, "page": groups}
    playing = [card for card in stage.cards.values() if card.is_open] if stage.settings.continuous else []
    now = bool(playing) and asked is None
    page = page_of(request, playing if now else shown.cards, ROUND_PAGE)
    return {"rounds": every, "round": None if now else shown, "cards": page, "page": page, "has_now": playing}
