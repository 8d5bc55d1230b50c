"""Standings or the draw, for another site to frame. It has no form and nothing personal."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from tournaments.brackets.selectors import editions
from tournaments.core.shared_pages import shared_page
from tournaments.public.display import grids
from tournaments.public.display.recent import read_event
from tournaments.public.views.draw import drawing_of
from tournaments.public.views.frame import asked_stage, event_page

MOST_PLACES = 256


@require_safe
@xframe_options_exempt
@shared_page(editions.of_event)
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    event = read_event(slug)
    if event.stages and request.GET.get("show") == "draw":
        stage = asked_stage(request, event) or event.stages[-1]
        return event_page(request, event, "embed", stage=stage, **drawing_of(request, event, stage, ()))
    table = grids.overall_table(event, (line.standing for line in event.standings[:MOST_PLACES]))
    return event_page(request, event, "embed", table=table)
