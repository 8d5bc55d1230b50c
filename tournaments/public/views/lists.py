"""The list of events, and an event's standings and entrants."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from tournaments.brackets.models import Entry, Pairing, Tournament
from tournaments.brackets.selectors import editions
from tournaments.core.searching import holds_words
from tournaments.core.shared_pages import shared_page
from tournaments.public.display import grids
from tournaments.public.display.event import Event
from tournaments.public.display.recent import read_event
from tournaments.public.display.wording import formats_of
from tournaments.public.views.frame import (
    asked_stage,
    event_page,
    page_of,
    query_of,
    shared_entrants_page,
    shared_event_page,
)
from tournaments.ratings.selectors import ratings_of

EVENTS_PAGE = 12
PLAYERS_PAGE = 256

_SHELVES = (
    (Tournament.Status.RUNNING, gettext_lazy("Being played"), F("started_at").desc()),
    (Tournament.Status.OPEN, gettext_lazy("Coming up"), F("starts_at").asc(nulls_last=True)),
    (Tournament.Status.FINISHED, gettext_lazy("Finished"), F("finished_at").desc()),
)


@require_safe
@shared_page(editions.of_all_events)
def events(request: HttpRequest) -> HttpResponse:
    query = query_of(request)
    matching = _with_counts(
        Tournament.objects.filter(holds_words("folded", query)).select_related("festival")
    ).prefetch_related("stages")
    shelves: list[dict[str, Any]] = []
    for status, title, order in _SHELVES:
        shelf = Paginator(matching.filter(status=status).order_by(order, "-pk"), EVENTS_PAGE)
        page = shelf.get_page(request.GET.get(status))
        if page.object_list:
            listed = [(tournament, formats_of(tournament.stages.all())) for tournament in page]
            shelves.append({"status": status, "title": title, "page": page, "events": listed})
    current = (each for shelf in shelves for each, _formats in shelf["events"] if not each.finished_at)
    festivals = list(dict.fromkeys(each.festival for each in current if each.festival))
    return render(request, "public/events.html", {"shelves": shelves, "query": query, "festivals": festivals})


def _with_counts(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    def count(rows: QuerySet[Entry] | QuerySet[Pairing]) -> Coalesce:
        own = rows.filter(tournament=OuterRef("pk")).order_by().values("tournament")
        return Coalesce(Subquery(own.annotate(count=Count("pk")).values("count")), 0)

    return tournaments.annotate(
        entrants=count(Entry.objects.filter(status=Entry.Status.ENTERED)),
        playing=count(Pairing.objects.open()),
        played=count(Pairing.objects.published().filter(status=Pairing.Status.FINISHED)),
    )


@require_safe
@shared_event_page
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    event = read_event(slug)
    stage = asked_stage(request, event)
    rows = grids.stage_standings(event, stage) if stage else [line.standing for line in event.standings]
    if query := query_of(request):
        found = {entry.pk for entry in event.search(query)}
        rows = [row for row in rows if row.entry in found]
    page = page_of(request, rows, PLAYERS_PAGE)
    table = grids.table(event, page, stage) if stage else grids.overall_table(event, page)
    sides = [] if query or page.number > 1 else grids.side_draws(event)
    return event_page(request, event, "standings", stage=stage, table=table, page=page, side_draws=sides)


@require_safe
@shared_entrants_page
def entrants(request: HttpRequest, slug: str) -> HttpResponse:
    return entrants_page(request, read_event(slug))


def entrants_page(request: HttpRequest, event: Event) -> HttpResponse:
    listed = list(enumerate(event.field, start=1))
    if query := query_of(request):
        found = set(event.search(query))
        listed = [(number, entry) for number, entry in listed if entry in found]
    page = page_of(request, listed, PLAYERS_PAGE)
    ratings = ratings_of([entry.player_id for _, entry in page])
    rows = [(number, entry, ratings.get(entry.player_id)) for number, entry in page]
    return event_page(request, event, "entrants", rows=rows, page=page)
