"""Next week's event from this week's."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from players.models import User
from players.names import NAME_LENGTH
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.copies import copies_in
from tournaments.brackets.selectors.overview import free_slug
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.selectors.stages import spec_of
from tournaments.brackets.services.lifecycle import belonging, setup
from tournaments.brackets.services.locking import require
from tournaments.matches.models import Preset

#: These belong to one occasion. Every other setting is copied.
NOT_COPIED = ("name", "slug", "seed", "starts_at", "deadline", "auto_start", "first_table")
WEEK = timedelta(weeks=1)


@transaction.atomic
def copy(actor: User, old: Tournament, name: str = "", slug: str = "") -> Tournament:
    require(role(actor, old), Role.OWNER)
    settings = {each: getattr(old, each) for each in setup.SETTINGS if each not in NOT_COPIED}
    for home in belonging.HOMES:
        if settings[home] and not settings[home].is_directed_by(actor):
            settings[home] = None
    if (season := settings["season"]) and season.points is None and old.division:
        # A league has one event in each division.
        settings["division"] = season.events.aggregate(last=Max("division"))["last"] + 1
    name = name or next_name(old.name)
    settings |= {"name": name, "slug": slug or free_slug(name), "starts_at": _weeks_on(old.starts_at)}
    return create_like(actor, old, settings)


def create_like(actor: User, old: Tournament, settings: Mapping[str, Any]) -> Tournament:
    """With its stages and assistants, and no entries. Presets are taken as they now are, unless deleted."""
    held = copies_in(old)
    standing = set(Preset.objects.filter(slug__in=held).values_list("slug", flat=True))
    deleted = {preset: terms for preset, terms in held.items() if preset not in standing}
    new = setup.create(actor, settings, [spec_of(stage) for stage in old.stages.all()], copies=deleted)
    new.assistants.set(old.assistants.exclude(pk=actor.pk))
    return new


def next_name(name: str) -> str:
    """Club night 12 is followed by Club night 13. A year or a date at the end is left alone."""
    counted = re.fullmatch(r"(\D*[ #])([0-9]{1,3})", name)
    return f"{counted[1]}{int(counted[2]) + 1}"[:NAME_LENGTH] if counted else name


def _weeks_on(start: datetime | None) -> datetime | None:
    """The next such weekday that is still to come, at the same time on the wall's clock."""
    if start is None:
        return None
    start, now = timezone.localtime(start), timezone.localtime()
    return start + WEEK * max(1, (now - start) // WEEK + 1)
