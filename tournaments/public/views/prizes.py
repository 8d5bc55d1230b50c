from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.prizes import selectors
from tournaments.public.display.recent import read_event
from tournaments.public.views.frame import event_page, shared_event_page


@require_safe
@shared_event_page
def prizes(request: HttpRequest, slug: str) -> HttpResponse:
    event = read_event(slug)
    selectors.check_shown_to(request.user, event.tournament)
    return event_page(request, event, "prizes", sheet=selectors.sheet(event.tournament))
