"""One lock order for a whole room: the festival, then its events by id. Whoever holds it may call matches.

A director who enters a result holds only that event, and asks for nothing more that another could hold.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.locking import announce_list, lock_event
from tournaments.brackets.services.scheduling import calling
from tournaments.core.refusals import Forbidden, Missing
from tournaments.festivals.models import Festival
from tournaments.festivals.selectors.room import room_of, unfinished_events


@contextmanager
def lock_room(festival_id: int) -> Iterator[Festival | None]:
    """`FESTIVAL_ROOM`. As the block ends, every match that can have a table is given one."""
    with transaction.atomic():
        festival = Festival.objects.select_for_update(no_key=True).filter(pk=festival_id).first()
        locked = Tournament.objects.select_for_update(no_key=True).filter(festival=festival_id)
        list(locked.order_by("pk").values_list("pk"))
        yield festival
        if festival is not None and (events := unfinished_events(festival)):
            calling.call_together(events, room_of(festival, events))


@dataclass(frozen=True, slots=True)
class Change:
    festival: Festival
    actor: User

    def log(self, what: str, **params: Any) -> None:
        """A festival has no log of its own. What happens in the room goes into that of each event in it."""
        for event in unfinished_events(self.festival):
            with lock_event(event.pk, self.actor) as edit:
                edit.log(what, **params)


@contextmanager
def changing(actor: User, festival: Festival) -> Iterator[Change]:
    with lock_room(festival.pk) as held:
        if held is None:
            raise Missing(_("That festival no longer exists."))
        require_director(actor, held)
        yield Change(held, actor)
        note_change(held)


def require_director(actor: User, festival: Festival) -> None:
    if not festival.is_directed_by(actor):
        raise Forbidden(_("Only the festival's director can do that."))


def call(festival_id: int) -> None:
    """A break has begun or ended."""
    with lock_room(festival_id) as festival:
        if festival is not None and festival.call_due is not None and festival.call_due <= timezone.now():
            note_change(festival)


def note_change(festival: Festival) -> None:
    now = timezone.now()
    times = festival.breaks.not_over(now).values_list("starts_at", "ends_at")
    due = min((at for pair in times for at in pair if at and at > now), default=None)
    Festival.objects.filter(pk=festival.pk).update(revision=F("revision") + 1, call_due=due)
    announce_list()
