"""Breaks and the end of the day, now or planned."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import User
from tournaments.core.refusals import Conflict, invalid
from tournaments.festivals.models import Break, Festival
from tournaments.festivals.services.room import changing

MOST_BREAKS = 100
FURTHEST = timedelta(days=730)


def hold(
    actor: User,
    festival: Festival,
    kind: str = Break.Kind.BREAK,
    starts_at: datetime | None = None,
    ends_at: datetime | None = None,
) -> Break:
    """By default from now until a director resumes."""
    with changing(actor, festival) as change:
        now = timezone.now()
        starts_at, planned = max(starts_at or now, now), change.festival.breaks.not_over(now)
        if max(starts_at, ends_at or now) > now + FURTHEST:
            raise invalid("ends_at" if ends_at else "starts_at", _("Give a time within two years."))
        if ends_at is not None and ends_at <= starts_at:
            raise invalid("ends_at", _("A break must end after it begins, and in the future."))
        if planned.count() >= MOST_BREAKS:
            raise Conflict(
                _("A festival has at most %(most)s breaks ahead.") % {"most": MOST_BREAKS}, "too_many"
            )
        if starts_at == now and planned.on(now).exists():
            raise Conflict(_("There is a break already. Resume play first."), "on_break")
        change.log("room.break" if ends_at else "room.hold", starts=starts_at, ends=ends_at)
        return change.festival.breaks.create(kind=kind, starts_at=starts_at, ends_at=ends_at)


def resume(actor: User, festival: Festival) -> None:
    with changing(actor, festival) as change:
        now = timezone.now()
        if not change.festival.breaks.on(now).update(ends_at=now):
            raise Conflict(_("There is no break now."), "unchanged")
        change.log("room.resume")


def cancel(actor: User, planned: Break) -> None:
    with changing(actor, planned.festival) as change:
        if Break.objects.filter(pk=planned.pk).delete()[0]:
            change.log("room.no_break", starts=planned.starts_at)
