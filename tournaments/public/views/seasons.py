"""A season's page: a race, or a league's divisions."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.core.shared_pages import shared_page
from tournaments.core.spreadsheets import download
from tournaments.formats.settings import Format
from tournaments.public.display import grids, race
from tournaments.public.display.recent import read_event
from tournaments.public.display.wording import details_of
from tournaments.public.views.frame import page_of
from tournaments.seasons.models import Season
from tournaments.seasons.selectors import tables
from tournaments.seasons.selectors.divisions import divisions

ROWS_A_PAGE = 100
MOST_CROSS_TABLES = 4


@require_safe
@shared_page(tables.edition_of)
def season(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Season.objects.select_related("club", "previous"), slug=slug)
    context = {
        "season": found,
        "following": Season.objects.filter(previous=found).first(),
        "events": found.events.order_by("division", "pk"),
        **_league(request, found),
        **(_race(request, found) if tables.is_race(found) else {}),
    }
    return render(request, "public/season.html", context)


@require_safe
@shared_page(tables.edition_of)
def season_csv(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Season, slug=slug)
    events = tables.finished_events(found) if tables.is_race(found) else []

    def cells(row: tables.Row) -> list[object]:
        earned = {part.event.pk: round(part.earning.total, 2) for part in row.parts}
        return [
            row.rank,
            row.name,
            row.division,
            round(row.points, 2),
            *(earned.get(each.pk) for each in events),
        ]

    heading = [_("Rank"), _("Name"), _("Division"), _("Points"), *(each.name for each in events)]
    return download(f"{slug}-standings.csv", heading, map(cells, tables.table(found)))


def _race(request: HttpRequest, season: Season) -> dict[str, Any]:
    rows = tables.table(season)
    return {
        "is_race": True,
        "page": page_of(request, rows, ROWS_A_PAGE),
        "race": race.race_of(rows, tables.finished_events(season), season.scheme),
        "scheme": race.scheme_in_words(season.scheme),
    }


def _league(request: HttpRequest, season: Season) -> dict[str, Any]:
    every = divisions(season)
    if not every:
        return {}
    shown = next(
        (each for each in every if str(each.event.division) == request.GET.get("division")), every[0]
    )
    event = read_event(shown.event.slug)
    stage = event.stages[0] if event.stages else None
    is_all_play_all = stage is not None and stage.settings.format is Format.ROUND_ROBIN
    groups = range(min(stage.settings.groups, MOST_CROSS_TABLES)) if stage and is_all_play_all else ()
    return {
        "divisions": every,
        "division": shown,
        "stage": stage,
        "details": details_of(stage.settings) if stage else "",
        "field": event.field,
        "cross_tables": grids.cross_tables(event, stage, groups) if stage else [],
    }
