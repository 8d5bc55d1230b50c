"""Making a season, changing it, and deleting it."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.services.locking import announce_list, lock_event
from tournaments.core.refusals import Conflict, Forbidden, Invalid, invalid
from tournaments.formats.points import Scheme
from tournaments.formats.settings import Impossible
from tournaments.seasons.models import Season


def create(actor: User, settings: Mapping[str, Any]) -> Season:
    season = Season(**settings)
    require_director(actor, season)
    return _save(season)


@transaction.atomic
def update(actor: User, season: Season, settings: Mapping[str, Any]) -> Season:
    season = locked(actor, season)
    if settings.get("club", season.club) != season.club:
        raise invalid("club", _("A season cannot move to another club."))
    for name, value in settings.items():
        setattr(season, name, value)
    _save(season)
    _redraw_events(season)
    return season


@transaction.atomic
def delete(actor: User, season: Season) -> None:
    season = locked(actor, season)
    if season.events.exists():
        raise Conflict(_("This season has events. Take them out of it, or delete them, first."), "in_use")
    season.delete()
    announce_list()


def require_director(actor: User, season: Season) -> None:
    if not season.is_directed_by(actor):
        raise Forbidden(_("Only a director of the club can do that."))


def locked(actor: User, season: Season) -> Season:
    """Lock a season before its events."""
    require_director(actor, season)
    return Season.objects.select_for_update(no_key=True).get(pk=season.pk)


def _save(season: Season) -> Season:
    try:
        season.clean_fields()
        if season.points is not None:
            season.points = Scheme.from_json(season.points).to_json()
    except ValidationError as error:
        raise Invalid(error.messages[0], fields=error.message_dict) from None
    except Impossible as error:
        raise invalid(f"points.{error.field}".rstrip("."), error.reason) from None
    if None not in (season.up_wins, season.down_wins) and (season.up_wins or 0) <= (season.down_wins or 0):
        raise invalid("down_wins", _("Going up must take more wins than going down."))
    try:
        with transaction.atomic():
            season.save()
    except IntegrityError:
        raise invalid("slug", _("Another season has that slug.")) from None
    announce_list()
    return season


def _redraw_events(season: Season) -> None:
    """Their pages name the season."""
    for pk in season.events.order_by("pk").values_list("pk", flat=True):
        with lock_event(pk, None) as edit:
            edit.changed = True
