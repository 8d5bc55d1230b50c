from django.db import models

#: Web processes beat every two seconds. A longer silence than this, in milliseconds, is an outage.
OUTAGE_AFTER = 5000


class Uptime(models.Model):
    """One row: when players could last reach the service, and how long it has been down in all."""

    seen = models.BigIntegerField(help_text="Milliseconds since 1970.")
    down = models.BigIntegerField(default=0, help_text="Milliseconds.")
    #: How far the system clock has been set back in all. Unlike downtime, it leaves round deadlines alone.
    set_back = models.BigIntegerField(default=0, db_default=0, help_text="Milliseconds.")

    def __str__(self) -> str:
        return f"Down for {self.down // 1000} s in all"


def downtime(seen: int | None, down: int | None, now: int) -> int:
    """Total downtime, with an outage that the next beat has yet to record."""
    if seen is None or down is None:
        return 0
    return down + (now - seen if now - seen > OUTAGE_AFTER else 0)


def steps_back(seen: int | None, set_back: int | None, now: int) -> int:
    """The total of the clock's backward steps, with one that the next beat has yet to record."""
    if seen is None or set_back is None:
        return 0
    return set_back + (seen - now if seen - now > OUTAGE_AFTER else 0)
