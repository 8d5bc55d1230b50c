"""Which addresses the service may call. Users choose them, so none may lead into the operator's network."""

import socket
from collections.abc import Callable, Collection
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from yarl import URL

from tournaments.notifications.models.receivers import URL_LENGTH

Address = IPv4Address | IPv6Address
#: Gives a host's addresses, or raises `OSError`.
Resolver = Callable[[str], Collection[str]]

#: All that is routed on the internet. Outside it lie the forms that carry an IPv4 address within them.
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")


class Barred(Exception):
    """It says why, in words for whoever gave the address."""


class UnknownHost(Exception):
    pass


class Target(NamedTuple):
    """A URL, and the only addresses that a connection for it may be made to."""

    url: URL
    addresses: tuple[Address, ...]


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def target_of(url: str) -> Target:
    return check(url, look_up, settings.WEBHOOK_HOSTS)


def check(text: str, resolve: Resolver, listed: Collection[str]) -> Target:
    """`listed` are the hosts that the operator allows although they are private or on plain HTTP."""
    url = _read(text)
    host = str(url.raw_host)
    is_listed = not {host, f"{host}:{url.port}", str(url.host)}.isdisjoint(listed)
    if url.scheme != "https" and not is_listed:
        raise Barred(
            _("The address must begin with https://, unless this site's operator has listed its host.")
        )
    try:
        addresses = tuple(dict.fromkeys(map(ip_address, resolve(host))))
    except (OSError, UnicodeError):
        addresses = ()
    if not addresses:
        raise UnknownHost(host)
    if not is_listed and not all(map(is_public, addresses)):
        raise Barred(_("That address leads to a private network, which this site's operator has not listed."))
    return Target(url, addresses)


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return is_public(IPv4Address(int(address) & 0xFFFFFFFF))
        if address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast


def _read(text: str) -> URL:
    unreadable = Barred(
        _("Give a whole address, such as https://example.org/hook, without a name or password in it.")
    )
    if len(text) > URL_LENGTH:
        raise Barred(_("An address has at most %(most)s characters.") % {"most": URL_LENGTH})
    if not text.isprintable() or " " in text or "\\" in text:
        raise unreadable
    try:
        url = URL(text)
        is_whole = url.scheme in ("http", "https") and url.host and url.port and "@" not in url.raw_authority
    except ValueError:
        raise unreadable from None
    if not is_whole:
        raise unreadable
    return url
