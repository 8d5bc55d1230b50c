"""The server's socket, and the addresses at which people can reach it."""

import ipaddress
import socket
import sys
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError

if sys.platform != "win32":
    import resource

OPEN_FILES = 65_536
#: macOS claims to have no limit, and grants this many.
OPEN_FILES_ON_MACOS = 10_240


def bind(host: str, port: int) -> socket.socket:
    """Take the port before anything else, so that a second copy stops before it touches the data."""
    _allow_many_connections()
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    if sys.platform != "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        listener.close()
        raise CommandError(
            f"Cannot listen on {host}:{port} ({error}). Try another --port or --host."
        ) from None
    return listener


def addresses(listener: socket.socket) -> list[str]:
    if settings.SITE_URL:
        return [f"{settings.SITE_URL}/"]
    host, port = listener.getsockname()[:2]
    hosts = ["127.0.0.1", *_own_addresses()] if ipaddress.ip_address(host).is_unspecified else [host]
    return [f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/" for host in hosts]


def _own_addresses() -> list[str]:
    """What phones on the same Wi-Fi should type. Where the system will not say, its mDNS name serves."""
    name = socket.gethostname()
    found: list[str] = []
    with suppress(OSError):
        found = [address for address in socket.gethostbyname_ex(name)[2] if not address.startswith("127.")]
    return found or [f"{name.partition('.')[0]}.local"]


def _allow_many_connections() -> None:
    """Each spectator holds a socket, and some systems start a process with room for only 256."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = OPEN_FILES_ON_MACOS if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
