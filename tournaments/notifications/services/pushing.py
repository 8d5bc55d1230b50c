"""Browser push: the site's key, a person's devices, and sending each what it has not had."""

import base64
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from players.models import User
from tournaments.core.refusals import invalid
from tournaments.notifications import wording
from tournaments.notifications.models import Device
from tournaments.notifications.selectors import notices
from tournaments.notifications.services import receivers

MOST_DEVICES = 10
#: A notice older than this is no longer pushed, and a push service keeps one as long.
FRESH_FOR = timedelta(hours=12)
#: After a burst or an outage, a device gets only the latest.
AT_ONCE = 5
#: At four bytes each, within the 4,096 that a push service must take.
LONGEST = 500
AUTH_BYTES = 16


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def subscribe(user: User, endpoint: str, p256dh: str, auth: str) -> Device:
    """A browser belongs to whoever subscribed it last. Past the limit, the oldest device makes way."""
    _check_keys(p256dh, auth)
    receivers.checked_url(endpoint, "endpoint")
    if ":" in (urlsplit(endpoint).hostname or ""):  # no signature can name it as its audience
        raise invalid("endpoint", _("A push service is named by its host, not by an IPv6 address."))
    with transaction.atomic():
        reached = notices.latest_ids([user.pk]).get(user.pk, 0)
        columns = {
            "user": user,
            "p256dh": p256dh,
            "auth": auth,
            "reached": reached,
            "created_at": timezone.now(),
        }
        device = Device.objects.update_or_create(columns, url=endpoint)[0]
        surplus = user.devices.order_by("-created_at").values_list("pk", flat=True)[MOST_DEVICES:]
        Device.objects.filter(pk__in=list(surplus)).delete()
    return device


def unsubscribe(user: User, device_id: int) -> None:
    user.devices.filter(pk=device_id).delete()


def send_due(device_id: int) -> None:
    own = Device.objects.filter(pk=device_id)
    if (
        not receivers.claim(own.filter(waiting=True))
        or (device := own.select_related("user").first()) is None
    ):
        return
    unsent = notices.of(device.user).filter(push=True, unread=True, created_at__gt=timezone.now() - FRESH_FOR)
    failures, until = 0, timezone.now() + receivers.TURN
    with device.user.own_language():
        worded = wording.in_words(device.user, unsent.filter(pk__gt=device.reached)[:AT_ONCE])
    for notice in reversed(worded):
        status, fault = _push(device, notice)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            own.delete()
            return
        if fault:
            failures = device.failures + 1
        else:
            own.update(reached=notice.id)
            device.reached = notice.id
        if fault or timezone.now() > until:
            break
    with transaction.atomic():
        own.update(waiting=False)  # waits for whoever is storing a notice, which the next line then sees
        if unsent.filter(pk__gt=device.reached).exists():
            own.update(waiting=True)
        receivers.release(own, failures)


def _push(device: Device, notice: wording.Worded) -> receivers.Attempt:
    from py_vapid import Vapid  # noqa: PLC0415  (large, and only a worker needs them)
    from pywebpush import WebPusher  # noqa: PLC0415

    told = {
        "id": notice.id,
        "kind": notice.kind,
        "url": notice.url,
        "text": Truncator(notice.text).chars(LONGEST),
    }
    pusher = WebPusher({"endpoint": device.url, "keys": {"p256dh": device.p256dh, "auth": device.auth}})
    service, site = urlsplit(device.url), urlsplit(settings.SITE_URL)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": f"mailto:crawford@{site.hostname or 'localhost'}",
        "exp": int((timezone.now() + FRESH_FOR).timestamp()),
    }
    headers = Vapid(_private_key(), conf={"no-strict": True}).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(FRESH_FOR.total_seconds())),
    }
    return receivers.call(device.url, pusher.encode(orjson.dumps(told))["body"], headers)


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so that every process has it and there is no second secret to keep."""
    digest = salted_hmac("notifications.push", "key", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def _check_keys(p256dh: str, auth: str) -> None:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point := _decoded(p256dh))
        is_sound = point[0] == 4 and len(_decoded(auth)) == AUTH_BYTES
    except ValueError:
        is_sound = False
    if not is_sound:
        raise invalid("keys", _("Those are not the keys of a push subscription."))


def _decoded(text: str) -> bytes:
    return base64.b64decode(
        text.rstrip("=") + "=" * (-len(text.rstrip("=")) % 4), altchars=b"-_", validate=True
    )
