"""What every page of an event has: its heading, its stream, and the signed-in player's own part in it."""

from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import segno
from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from tournaments.brackets.models import Stage
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors import editions
from tournaments.brackets.selectors.roles import role
from tournaments.core.names import name_in_words
from tournaments.core.shared_pages import Personal, shared_page
from tournaments.core.shelf import Edition
from tournaments.matches.wording import describe_terms
from tournaments.public.display.event import LONGEST_SEARCH, Drawn, Event
from tournaments.public.display.own_part import own_part
from tournaments.public.display.recent import read_event
from tournaments.public.display.wording import (
    conditions_of,
    details_of,
    formats_of,
    in_turn,
    length_of,
    sides_of,
    time_limits_of,
)

Item = TypeVar("Item")

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def event_page(request: HttpRequest, event: Event, name: str, **context: Any) -> HttpResponse:
    tournament = event.tournament
    stages = list(tournament.stages.all())
    frame = {
        "page_name": name,
        "event": event,
        "tournament": tournament,
        "formats": formats_of(stages),
        "plan": [_step(stage) for stage in stages],
        "conditions": conditions_of(tournament),
        "sides": sides_of(tournament),
        "time_limits": time_limits_of(tournament),
        "stream": f"/api/v1/tournaments/{tournament.slug}/stream/",
        "query": query_of(request),
        "own": own_part(request.user, event),
    }
    return render(request, f"public/{name}.html", frame | context)


def _visitors_part(request: HttpRequest, edition: Edition | None, slug: str) -> Personal:
    event = read_event(slug, edition)
    tournament, own = event.tournament, own_part(request.user, event)
    context = {
        "event": event,
        "tournament": tournament,
        "own": own,
        "directs": role(request.user, tournament),
    }
    if own.entry is None:
        return Personal(context)
    seats = (f'" data-entry="{pk}"' for pk in own.entry_ids or [own.entry.pk])  # each follows its classes
    return Personal(context, tuple((seat, f" mine{seat}") for seat in seats))


shared_event_page = shared_page(editions.of_event, _visitors_part)
shared_entrants_page = shared_page(
    editions.of_entrants, lambda request, _with_ratings, slug: _visitors_part(request, None, slug)
)


def _step(stage: Stage) -> dict[str, Any]:
    schedule = Schedule.from_json(stage.schedule)
    return {
        "settings": stage.settings,
        "details": details_of(stage.settings),
        "tie_breaks": in_turn(name_in_words(each.label) for each in stage.settings.tie_breaks),
        "terms": schedule.usual,
        "length": length_of(schedule.usual),
        "rules": describe_terms(schedule.usual),
        "varies": any(terms != schedule.usual for terms in schedule.all_terms),
    }


def query_of(request: HttpRequest) -> str:
    return request.GET.get("q", "")[:LONGEST_SEARCH].strip()


def page_of(request: HttpRequest, items: Sequence[Item], size: int, default: int = 1) -> Page[Item]:
    return Paginator(items, size).get_page(request.GET.get("page", default))


def asked_stage(request: HttpRequest, event: Event) -> Drawn | None:
    return next((stage for stage in event.stages if str(stage.row.number) == request.GET.get("stage")), None)


def public_address(request: HttpRequest, event: Event) -> dict[str, object]:
    return address_of(request, event.tournament.get_absolute_url())


def address_of(request: HttpRequest, path: str) -> dict[str, object]:
    """In words and as a QR code."""
    address = urljoin(settings.SITE_URL, path) if settings.SITE_URL else request.build_absolute_uri(path)
    code = segno.make(address, error="m", micro=False)
    svg = code.svg_inline(omitsize=True, light="#fff", title=_("QR code of the event's page"), svgclass="qr")
    return {
        "address": address,
        "qr": mark_safe(svg),
        "is_local": urlsplit(address).hostname in _THIS_COMPUTER,
    }
