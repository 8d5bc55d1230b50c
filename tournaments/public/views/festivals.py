"""A festival's one page and its one wall display."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from players.models import Player, User
from tournaments.brackets.models import Play
from tournaments.brackets.selectors.overview import with_counts
from tournaments.brackets.selectors.standings import current_standings
from tournaments.core.shared_pages import Personal, shared_page
from tournaments.core.shelf import Edition
from tournaments.festivals.models import Festival
from tournaments.festivals.selectors import matches, room
from tournaments.notifications.selectors.announcements import shown_to
from tournaments.public.display.wording import formats_of
from tournaments.public.views.frame import address_of, query_of
from tournaments.public.views.room import in_language_of
from tournaments.public.views.venue import PAIRINGS_A_SLIDE, slides

STREAM = "/api/v1/calendar/stream/"
MOST_LISTED = 400


def _edition(slug: str) -> Edition:
    def stamp() -> object:
        festival = Festival.objects.filter(slug=slug).first()
        return festival and (room.stamp(festival), tuple(shown_to(festival).values_list("pk", flat=True)[:5]))

    return Edition.read(stamp)


def _visitors_part(request: HttpRequest, _edition: Edition, slug: str) -> Personal:
    festival, user = get_object_or_404(Festival, slug=slug), request.user
    own = _agenda(festival, user.player) if isinstance(user, User) else None
    directs = room.festivals_for(user).filter(pk=festival.pk).exists()
    return Personal({"festival": festival, "own": own, "directs": directs})


def _agenda(festival: Festival, player: Player) -> dict[str, Any]:
    events = list(matches.events_of(festival, player))
    return {"player": player, "events": events, "matches": matches.matches_of(festival, player)}


def _frame(festival: Festival) -> dict[str, Any]:
    now = timezone.now()
    breaks = list(festival.breaks.not_over(now))
    return {
        "festival": festival,
        "stream": STREAM,
        "pause": next((each for each in breaks if each.starts_at <= now), None),
        "breaks": [each for each in breaks if each.starts_at > now],
    }


@require_safe
@shared_page(_edition, _visitors_part)
def festival(request: HttpRequest, slug: str) -> HttpResponse:
    festival, query = get_object_or_404(Festival, slug=slug), query_of(request)
    events = with_counts(festival.events.all()).prefetch_related("stages").order_by("-priority", "pk")
    context = {
        "events": [(event, formats_of(event.stages.all())) for event in events],
        "query": query,
        "found": [_agenda(festival, each) for each in matches.likeliest(festival, query)] if query else [],
        "listings": [] if query else matches.open_matches(festival)[:MOST_LISTED],
    }
    return render(request, "public/festivals/festival.html", _frame(festival) | context)


@require_safe
@in_language_of("festival__slug")
@shared_page(_edition)
def wall(request: HttpRequest, slug: str) -> HttpResponse:
    festival = get_object_or_404(Festival, slug=slug)
    listed = [each for each in matches.open_matches(festival) if each.row.play == Play.BOARD]
    under = {
        _("Now playing"): [each for each in listed if each.table],
        _("Waiting"): [each for each in listed if not each.table],
    }
    events = list(with_counts(festival.events.all()).order_by("-priority", "pk"))
    context = {
        "slides": [
            (title, some) for title, every in under.items() for some in slides(every, PAIRINGS_A_SLIDE - 2)
        ],
        "events": [
            (event, [line.entry for line in current_standings(event) if line.standing.rank == 1])
            if event.finished_at and not event.closed_early
            else (event, [])
            for event in events
        ],
        **address_of(request, festival.get_absolute_url()),
    }
    return render(request, "public/festivals/wall.html", _frame(festival) | context)
