"""What webhooks and devices share: the guard, one worker at a time, and a rest after a failure."""

from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.core.refusals import Invalid
from tournaments.notifications.models import Delivery, Device, Webhook
from tournaments.notifications.outbound import addresses

#: A worker that is killed lets go after this long.
CLAIM = timedelta(seconds=30)
#: A worker starts no further call after this long, so it is done within its claim.
TURN = timedelta(seconds=5)
LONGEST_REST = timedelta(minutes=5)


class Attempt(NamedTuple):
    status: int | None
    #: Empty if it was taken.
    fault: str


def checked_url(url: str, field: str) -> str:
    """A host that cannot be found now may be found later, and each call checks again."""
    try:
        addresses.target_of(url)
    except addresses.Barred as reason:
        raise Invalid(str(reason), "barred_address", {field: [str(reason)]}) from None
    except addresses.UnknownHost:
        pass
    return url


def claim(receiver: QuerySet[Webhook] | QuerySet[Device]) -> bool:
    now = timezone.now()
    return bool(receiver.filter(rests_until__lte=now).update(rests_until=now + CLAIM))


def release(receiver: QuerySet[Webhook] | QuerySet[Device], failures: int) -> None:
    rest = min(timedelta(seconds=2 ** min(failures, 20)), LONGEST_REST) if failures else timedelta(0)
    receiver.update(failures=failures, rests_until=timezone.now() + rest)


def call(url: str, body: bytes, headers: Mapping[str, str]) -> Attempt:
    from tournaments.notifications.outbound import posting  # noqa: PLC0415  (large, and only a worker needs it)

    try:
        status = posting.post(addresses.target_of(url), body, headers)
    except addresses.Barred:
        return Attempt(None, Delivery.Fault.ADDRESS)
    except addresses.UnknownHost:
        return Attempt(None, Delivery.Fault.UNKNOWN_HOST)
    except TimeoutError:
        return Attempt(None, Delivery.Fault.TIMEOUT)
    except ConnectionError:
        return Attempt(None, Delivery.Fault.CONNECTION)
    return Attempt(status, "" if 200 <= status < 300 else Delivery.Fault.STATUS)
