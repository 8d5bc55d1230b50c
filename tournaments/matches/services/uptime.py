"""The heartbeat from which clocks learn how long the service was down."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from tournaments.matches.hosting.instants import from_ms, to_ms
from tournaments.matches.models import Uptime
from tournaments.matches.models.uptime import OUTAGE_AFTER, downtime, steps_back


@transaction.atomic
def beat(after_outage: bool = False) -> None:
    """Note that players can reach the service now. Every web process calls this every two seconds.

    `after_outage` says that the silence since the last beat is known to hold one, however short it is.
    """
    row, _ = Uptime.objects.select_for_update().get_or_create(pk=1, defaults={"seen": to_ms(timezone.now())})
    now = to_ms(timezone.now())  # read under the lock, or another process's beat would look like a step back
    silence = now - row.seen
    if silence < -OUTAGE_AFTER:
        row.set_back -= silence
    elif silence <= 0:  # the last beat came from a machine whose clock is a little ahead
        return
    elif after_outage or silence > OUTAGE_AFTER:
        row.down += silence
    row.seen = now
    row.save()


def allowed_for(now: int) -> dict[str, int]:
    """The columns of a match that starts now, and so is owed nothing for the past."""
    row = Uptime.objects.filter(pk=1).first() or Uptime(seen=now)
    return {
        "downtime": downtime(row.seen, row.down, now),
        "set_back": steps_back(row.seen, row.set_back, now),
    }


def total_downtime(now: int) -> int:
    return allowed_for(now)["downtime"]


def known_up_until(now: datetime) -> datetime:
    """After the last beat an outage may have begun, which only the next one will show."""
    seen = Uptime.objects.filter(pk=1).values_list("seen", flat=True).first()
    return now if seen is None else min(now, from_ms(seen))
