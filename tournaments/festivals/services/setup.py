"""Making a festival and changing its settings."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import User
from tournaments.brackets.selectors.overview import free_slug
from tournaments.brackets.services.lifecycle import setup as events
from tournaments.brackets.services.locking import announce_change, announce_list
from tournaments.core.refusals import Conflict, Forbidden, Invalid, invalid
from tournaments.festivals.models import Festival
from tournaments.festivals.selectors.room import unfinished_events
from tournaments.festivals.services.room import changing

SETTINGS = ("name", "slug", "description", "tables", "club")
#: Each event of a usual weekend: its template, its name and its priority.
WEEKEND = (
    ("weekend-open", gettext_lazy("Main"), 40),
    ("jackpot", gettext_lazy("Jackpot"), 30),
    ("doubles", gettext_lazy("Doubles"), 20),
    ("blitz", gettext_lazy("Blitz"), 10),
)
_SLUG_TAKEN = gettext_lazy("Another festival has that slug.")


@transaction.atomic
def create(actor: User, settings: Mapping[str, Any], weekend: bool = False) -> Festival:
    """`weekend` adds the usual events, which can then be changed or deleted."""
    require_organiser(actor)
    festival = _saved(actor, Festival(owner=actor), settings)
    for template, name, priority in WEEKEND if weekend else ():
        own = {"name": str(name), "slug": free_slug(f"{festival.slug[:36]} {name}"), "priority": priority}
        events.create(actor, own | {"festival": festival, "club": festival.club}, template=template)
    announce_list()
    return festival


def require_organiser(actor: User) -> None:
    if not actor.may_organise:
        raise Forbidden(_("Only an organiser can create a festival."))


def update(actor: User, festival: Festival, settings: Mapping[str, Any]) -> Festival:
    """With fewer tables, matches that are at the others finish there."""
    with changing(actor, festival) as change:
        festival, before = change.festival, change.festival.tables
        _saved(actor, festival, settings)
        for event in festival.events.all():  # their pages name it
            announce_change(event)
        if festival.tables != before:
            _check_tables(festival)
            change.log("room.tables" if festival.tables else "room.any_tables", tables=festival.tables)
        return festival


def delete(actor: User, festival: Festival) -> None:
    with changing(actor, festival) as change:
        if change.festival.events.exists():
            raise Conflict(_("Delete its events first, or take them out of the festival."), "has_events")
        Festival.objects.filter(pk=festival.pk).delete()


def _saved(actor: User, festival: Festival, settings: Mapping[str, Any]) -> Festival:
    club = settings.get("club")
    if club not in (None, festival.club) and not club.is_directed_by(actor):
        raise Forbidden(_("Only a director of %(name)s can add a festival to it.") % {"name": club})
    for name in settings.keys() & SETTINGS:
        setattr(festival, name, settings[name])
    try:
        festival.clean_fields(exclude=["owner"])
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Invalid(f"{name}: {messages[0]}", fields=error.message_dict) from None
    if Festival.objects.filter(slug__iexact=festival.slug).exclude(pk=festival.pk).exists():
        raise invalid("slug", str(_SLUG_TAKEN))
    try:
        with transaction.atomic():
            festival.save()
    except IntegrityError:
        raise invalid("slug", str(_SLUG_TAKEN)) from None
    return festival


def _check_tables(festival: Festival) -> None:
    kept = [event.own_tables[-1] for event in unfinished_events(festival) if event.own_tables]
    highest = max([*kept, *festival.reservations.values_list("table", flat=True)], default=0)
    if festival.tables is not None and highest > festival.tables:
        detail = _("Table %(table)s is allotted or reserved. Change that first.")
        raise invalid("tables", detail % {"table": highest})
