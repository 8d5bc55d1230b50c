from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.forecasts.services import odds as forecasts
from tournaments.public.display.odds import movement, table_of
from tournaments.public.display.recent import read_event
from tournaments.public.views.frame import event_page, page_of, query_of, shared_event_page

ROWS_A_PAGE = 64


@require_safe
@shared_event_page
def odds(request: HttpRequest, slug: str) -> HttpResponse:
    event, query = read_event(slug), query_of(request)
    found = forecasts.current(event.tournament)
    page = page_of(request, found.rows(event.search(query) if query else event.entries.values()), ROWS_A_PAGE)
    rows = list(page)
    chart = movement(event.tournament, [row.entry for row in rows])
    return event_page(
        request, event, "odds", page=page, table=table_of(found, rows), chart=chart, runs=found.runs
    )
