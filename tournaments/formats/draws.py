"""Seating a field: by lot from a stored seed, by rating, or by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from tournaments.formats.knockout import draw_size, knockout_fixtures
from tournaments.formats.round_robin import round_robin_fixtures
from tournaments.formats.settings import Format, Impossible, Seeding, Settings, check_field
from tournaments.formats.stage import Entry, Stage
from tournaments.formats.words import gettext as _


def draw(
    settings: Settings,
    entries: Sequence[Entry],
    seed: int | str,
    ratings: Mapping[Entry, float] | None = None,
) -> Stage:
    """Draw a first stage. `entries` come in order of entry or, for a draw by hand, best first."""
    if settings.seeding is Seeding.MANUAL:
        return seat(settings, entries)
    order = by_lot(entries, seed)
    if settings.seeding is Seeding.RATING:
        known = ratings or {}
        order.sort(key=lambda entry: (entry not in known, -known.get(entry, 0)))
    return seat(settings, order)


def by_lot(entries: Sequence[Entry], seed: int | str) -> list[Entry]:
    """The nth entry's lot is SHA-256 of "SEED:n", lowest first, so anyone can check a draw with any tool."""
    lots = {entry: sha256(f"{seed}:{n}".encode()).digest() for n, entry in enumerate(entries, start=1)}
    return sorted(entries, key=lots.__getitem__)


def seat(settings: Settings, order: Sequence[Entry]) -> Stage:
    """The stage in which `order[0]` is the first seed. A Swiss has no fixtures until `next_round`."""
    check_field(settings, len(order))
    if len(set(order)) < len(order):
        raise Impossible(_("An entry can hold only one seat in a draw."))
    if settings.format.is_knockout:
        size = draw_size(len(order))
        byes = (None,) * (size - len(order))
        return Stage(settings, (*order, *byes), tuple(knockout_fixtures(settings, size)))
    if settings.format is Format.ROUND_ROBIN:
        return Stage(settings, tuple(order), tuple(round_robin_fixtures(settings, len(order))))
    return Stage(settings, tuple(order), ())


def swap(stage: Stage, first: Entry, second: Entry) -> Stage:
    """Exchange two entries' seats in a draw that is not yet published. The byes stay where they are."""
    if first not in stage.entries or second not in stage.entries:
        raise Impossible(_("Both players must be in the draw."))
    exchange: dict[Entry | None, Entry] = {first: second, second: first}
    return replace(stage, seats=tuple(exchange.get(entry, entry) for entry in stage.seats))
