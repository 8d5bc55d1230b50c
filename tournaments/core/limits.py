"""Rate limits that hold across processes: each is one atomic statement on a database row.

A club shares one address, so the tight limit is on each person and the loose one on the address.
The rows are those of `players.Tally`, which keeps the label that it was released with.
Spend before opening a transaction: a rollback would hand the allowance back.
"""

import ipaddress
import math
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from tournaments.core.refusals import TooOften

MINUTE = 60
HOUR = 3600


class Limit(NamedTuple):
    what: StrOrPromise  # the refusal
    seconds: int
    each: int  # for one account, or for the username or e-mail address that is being tried
    address: int


LIMITS = {
    "sign_in": Limit(gettext_lazy("Too many failed sign-ins."), 10 * MINUTE, each=10, address=200),
    "signed_in": Limit(gettext_lazy("Too many sign-ins."), 10 * MINUTE, each=120, address=2000),
    "register": Limit(gettext_lazy("Too many new accounts."), HOUR, each=300, address=300),
    "guest": Limit(gettext_lazy("Too many new guests."), HOUR, each=300, address=300),
    "reset": Limit(gettext_lazy("Too many password resets."), HOUR, each=3, address=60),
    "guest_match": Limit(gettext_lazy("Too many new matches."), HOUR, each=40, address=600),
    "challenge": Limit(gettext_lazy("Too many new matches."), HOUR, each=120, address=2000),
    "entry": Limit(gettext_lazy("Too many changes to your entries."), 10 * MINUTE, each=30, address=5000),
    "hint": Limit(gettext_lazy("Too many hints."), MINUTE, each=30, address=300),
    "upload": Limit(gettext_lazy("Too many uploads."), 10 * MINUTE, each=60, address=300),
    "stream": Limit(gettext_lazy("Too many live connections."), MINUTE, each=120, address=2000),
    "confirm": Limit(gettext_lazy("Too many e-mails to confirm an address."), HOUR, each=3, address=300),
    "message": Limit(gettext_lazy("Too many messages."), 10 * MINUTE, each=30, address=3000),
    "call": Limit(gettext_lazy("Too many calls to the director."), 10 * MINUTE, each=5, address=500),
    "announcement": Limit(gettext_lazy("Too many announcements."), HOUR, each=20, address=200),
    "receiver": Limit(gettext_lazy("Too many changes to webhooks or devices."), HOUR, each=30, address=3000),
    "export": Limit(gettext_lazy("Too many exports."), HOUR, each=30, address=200),
}

_SPEND = """
    INSERT INTO players_tally ("key", spent, expires) VALUES (%(key)s, 1, %(expires)s)
    ON CONFLICT ("key") DO UPDATE SET
        spent = CASE WHEN players_tally.expires <= %(now)s THEN 1 ELSE players_tally.spent + 1 END,
        expires = CASE WHEN players_tally.expires <= %(now)s THEN %(expires)s ELSE players_tally.expires END
    RETURNING spent, expires
"""
_REFUND = 'UPDATE players_tally SET spent = spent - 1 WHERE "key" IN (%s, %s) AND spent > 0'


def spend(scope: str, request: HttpRequest) -> None:
    """Count one use by this request's account and address, or raise `TooOften`."""
    user = getattr(request, "user", None)
    spend_as(scope, address_of(request), f"user {user.pk}" if user and user.is_authenticated else "")


def spend_as(scope: str, address: str, who: str = "") -> None:
    """The same without a request. Someone past their own limit uses none of their neighbours' share."""
    if not settings.RATE_LIMITS:
        return
    limit = LIMITS[scope]
    if who:
        _count(_key(scope, "each", who), limit.each, limit)
    _count(_key(scope, "address", address), limit.address, limit)


def refund(scope: str, address: str, who: str) -> None:
    """Give one use back. A sign-in pays first, so that guesses made at once cannot outrun the count."""
    if settings.RATE_LIMITS:
        with connection.cursor() as cursor:
            cursor.execute(_REFUND, [_key(scope, "each", who), _key(scope, "address", address)])


def address_of(request: HttpRequest) -> str:
    return client_address(request.META.get("REMOTE_ADDR", ""), request.META.get("HTTP_X_FORWARDED_FOR", ""))


def client_address(peer: str, forwarded_for: str) -> str:
    """Believe only what our own proxies appended. An IPv6 caller holds a whole /64, so that counts as one."""
    hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()]
    text = hops[-settings.NUM_PROXIES] if 0 < settings.NUM_PROXIES <= len(hops) else peer
    if text.startswith("["):  # some proxies add the port
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return peer
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def _key(*parts: str) -> str:
    """Keyed and hashed, so that the table holds no address, nor a password typed as a username."""
    text = " ".join(parts).encode(errors="backslashreplace")
    return salted_hmac("players.limits", text, algorithm="sha256").hexdigest()


def _count(key: str, allowed: int, limit: Limit) -> None:
    now = int(timezone.now().timestamp())
    with connection.cursor() as cursor:
        cursor.execute(_SPEND, {"key": key, "now": now, "expires": now + limit.seconds})
        [(spent, expires)] = cursor.fetchall()
    if spent > allowed:
        minutes = math.ceil((expires - now) / MINUTE)
        wait = ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes)
        raise TooOften(f"{limit.what} {wait % {'count': minutes}}", retry_after=expires - now)
