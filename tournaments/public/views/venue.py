"""For the room itself: the wall display, and sheets to print."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.brackets.models import Entry, Play
from tournaments.core.collation import in_order
from tournaments.formats.settings import Format
from tournaments.public.display import grids
from tournaments.public.display.cards import Card
from tournaments.public.display.event import Event
from tournaments.public.display.recent import read_event
from tournaments.public.display.trees import PAGE_ROWS, panels
from tournaments.public.views.frame import asked_stage, event_page, public_address, shared_event_page
from tournaments.public.views.room import in_language_of

Item = TypeVar("Item")

PAIRINGS_A_SLIDE = 12
PLACES_A_SLIDE = 10
ENTRANTS_A_SLIDE = 48
MOST_PLACES = 40
MOST_PANELS = 4
WALL_ROWS = 8  # a taller bracket cannot be read from across a room


@require_safe
@in_language_of("slug")
@shared_event_page
def wall(request: HttpRequest, slug: str) -> HttpResponse:
    event = read_event(slug)
    stage = event.stages[-1] if event.stages else None
    trees = panels(stage) if stage and stage.settings.format.is_knockout else []
    leaders = [line.standing for line in event.standings[:MOST_PLACES]]
    return event_page(
        request,
        event,
        "wall",
        pairings=_pairing_slides(event),
        boards=slides(event.open_boards, PAIRINGS_A_SLIDE),
        panels=[panel for panel in trees if panel.rows <= WALL_ROWS][:MOST_PANELS],
        standings=[grids.overall_table(event, rows) for rows in slides(leaders, PLACES_A_SLIDE)],
        entrants=[] if stage else slides(event.field, ENTRANTS_A_SLIDE),
        **public_address(request, event),
    )


@require_safe
@in_language_of("slug")
@shared_event_page
def draw_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    event = read_event(slug)
    context: dict[str, Any] = {}
    if event.stages:
        stage = context["stage"] = asked_stage(request, event) or event.stages[-1]
        if stage.settings.format.is_knockout:
            context["panels"] = panels(stage, tallest=PAGE_ROWS)
        else:
            context["rounds"] = grids.rounds(stage)
        if stage.settings.format is Format.ROUND_ROBIN:
            context["cross_tables"] = grids.cross_tables(event, stage, range(stage.settings.groups))
    return event_page(request, event, "draw_sheet", **context, **public_address(request, event))


@require_safe
@in_language_of("slug")
@shared_event_page
def pairing_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    """By table for the director, and by name for players looking for their seat."""
    event = read_event(slug)
    cards = _now(event)
    return event_page(
        request,
        event,
        "pairing_sheet",
        cards=cards,
        boards=event.open_boards,
        by_name=_by_name(event, cards),
        has_tables=event.tournament.play == Play.BOARD or any(card.stored.table for card in cards),
        **public_address(request, event),
    )


def _now(event: Event) -> list[Card]:
    """The matches to be played now, and whoever has this round's Swiss bye.

    Where a whole round robin is open at once, that is each player's earliest match.
    """
    engaged: set[int] = set()
    cards = []
    for card in event.open_cards:
        if card.is_live or card.stored.table or engaged.isdisjoint(card.pairing.players):
            cards.append(card)
            engaged.update(card.pairing.players)
    if cards and event.stages[-1].settings.format.is_swiss and not event.cards[-1].is_match:
        cards.append(event.cards[-1])
    return cards


def _pairing_slides(event: Event) -> list[tuple[str, Sequence[Card]]]:
    """Each under a heading that is true of all its matches."""
    under: dict[str, list[Card]] = {
        (playing := _("Now playing")): [],
        (online := _("Ready to start online")): [],
        (waiting := _("Waiting for a table")): [],
    }
    for card in _now(event):
        is_unbegun = card.is_open and card.stored.play == Play.HOSTED and not card.is_live
        under[waiting if card.awaits_table else online if is_unbegun else playing].append(card)
    return [(heading, each) for heading, cards in under.items() for each in slides(cards, PAIRINGS_A_SLIDE)]


def _by_name(event: Event, cards: Sequence[Card]) -> list[tuple[Entry, grids.Meeting | None]]:
    """Everyone who is still in the event, so that whoever sits out finds that too."""
    seats = {
        pk: grids.Meeting(card, *card.sides(pk)) for card in reversed(cards) for pk in card.pairing.players
    }
    still_in = [
        entry
        for entry in (event.field if cards else [])
        if entry.pk in seats or not (entry.is_out or event.is_knocked_out(entry))
    ]
    return [
        (entry, seats.get(entry.pk)) for entry in sorted(still_in, key=lambda entry: in_order(entry.label))
    ]


def slides(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
