"""The heartbeat from which clocks learn how long the service was down."""

from datetime import datetime

from django.db.models import BigIntegerField, Case, F, When
from django.utils import timezone

from tournaments.matches.hosting.instants import from_ms, to_ms
from tournaments.matches.models import Uptime
from tournaments.matches.models.uptime import OUTAGE_AFTER, downtime


def beat(after_outage: bool = False) -> None:
    """Note that players can reach the service now. Every web process calls this every two seconds.

    `after_outage` says that the silence since the last beat is known to hold one, however short it is.
    """
    now = to_ms(timezone.now())
    down = Case(
        When(seen__lt=now if after_outage else now - OUTAGE_AFTER, then=F("down") + (now - F("seen"))),
        default=F("down"),
        output_field=BigIntegerField(),
    )
    if not Uptime.objects.filter(pk=1, seen__lt=now).update(down=down, seen=now):
        Uptime.objects.get_or_create(pk=1, defaults={"seen": now})


def total_downtime(now: int) -> int:
    row = Uptime.objects.filter(pk=1).first()
    return downtime(row.seen, row.down, now) if row else 0


def known_up_until(now: datetime) -> datetime:
    """After the last beat an outage may have begun, which only the next one will show."""
    seen = Uptime.objects.filter(pk=1).values_list("seen", flat=True).first()
    return now if seen is None else min(now, from_ms(seen))
