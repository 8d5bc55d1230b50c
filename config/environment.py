"""Turns environment variables into the larger settings. docs/settings.md lists them all."""

import os
import re
import secrets
import sqlite3
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode
from zoneinfo import ZoneInfo

import environ
import platformdirs
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language

env = environ.Env()

#: Request threads in a web process, and so the most database connections that it can use at once.
WEB_THREADS = 12
#: The first with `RETURNING`.
OLDEST_SQLITE = (3, 35)
SHIPPED_TRANSLATIONS = Path(__file__).parents[1] / "tournaments" / "locale"


def text(name: str, default: str = "") -> str:
    """A variable that is set but empty counts as unset: that is how Compose passes on a missing one."""
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value not in {"on", "off", "1", "0", "true", "false", "yes", "no"}:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in {"on", "1", "true", "yes"}


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def languages(folders: list[Path]) -> list[tuple[str, str]]:
    """Each that has a compiled catalogue, under its own name."""
    found = {
        to_language(file.parts[-3]) for folder in folders for file in folder.glob("*/LC_MESSAGES/django.mo")
    }
    return [
        (code, str(LANG_INFO[code].get("name_local", code)))
        for code in sorted(found & LANG_INFO.keys() - {"en-gb"})
    ]


def site_url() -> str:
    url = text("CRAWFORD_URL").rstrip("/")
    if url and not re.fullmatch(r"https?://[^/?#@\s]+", url):
        raise ImproperlyConfigured(
            f"CRAWFORD_URL must look like https://backgammon.example.org, not {url!r}."
        )
    return url


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:PORT/0.")
    if url.startswith("rediss://"):
        # Celery's client checks no certificate unless it is asked to. Both clients read these from the URL.
        address, _, query = url.partition("?")
        options = {"ssl_cert_reqs": "required", **dict(parse_qsl(query))}
        options.setdefault("ssl_check_hostname", str(options["ssl_cert_reqs"] != "none").lower())
        return f"{address}?{urlencode(options)}"
    return url


def email() -> dict[str, Any]:
    """Django's `EMAIL_` settings."""
    url = text("EMAIL_URL", "dummymail://")
    if url.partition("://")[0] not in env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587.")
    config = env.email_url_config(url)
    return {name: value for name, value in config.items() if value is not None}


def time_zone() -> str:
    name = text("CRAWFORD_TIME_ZONE", "UTC")
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(f"CRAWFORD_TIME_ZONE must be like Europe/Athens, not {name!r}.") from None
    return name


def log_level() -> str:
    level = text("CRAWFORD_LOG_LEVEL", "warning").upper()
    if level not in {"DEBUG", "INFO", "WARNING", "ERROR"}:
        raise ImproperlyConfigured("CRAWFORD_LOG_LEVEL must be debug, info, warning or error.")
    return level


def data_dir() -> Path:
    folder = Path(text("CRAWFORD_DATA_DIR") or platformdirs.user_data_dir("crawford", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for data ({error.strerror}). Set CRAWFORD_DATA_DIR to a writable folder."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The key from the environment, or one generated on first use and kept beside the database."""
    if key := text("CRAWFORD_SECRET_KEY"):
        return key
    try:
        return _kept_key(folder)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep a secret key in {folder} ({error.strerror}). It may be read-only or full. "
            "Set CRAWFORD_DATA_DIR to a writable folder."
        ) from error


def _kept_key(folder: Path) -> str:
    kept = folder / "secret-key"
    if not kept.exists():
        # Linking a finished file into place lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, kept)
            except FileExistsError:
                pass
            except OSError:  # a file system without hard links, such as a memory stick's
                kept.write_text(secrets.token_urlsafe(48))
    return kept.read_text().strip()


def database(url: str, folder: Path, *, pooled: bool) -> dict[str, Any]:
    if not url:
        return _sqlite(folder / "crawford.sqlite3")
    if url.startswith("sqlite:"):
        return _sqlite(Path(env.db_url_config(url)["NAME"]))
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME.")
    return _postgres(env.db_url_config(url), pooled=pooled)


def _sqlite(file: Path) -> dict[str, Any]:
    """SQLite ignores row locks, so every transaction takes the write lock as it begins."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"Crawford needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Install a newer Python, or set DATABASE_URL to a PostgreSQL database."
        )
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgres(config: dict[str, Any], *, pooled: bool) -> dict[str, Any]:
    """Web processes share a pool; a forked worker cannot, and keeps one connection instead.

    The heartbeat checks the pool's connections, which spares each request a round trip.
    """
    options = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    if pooled:
        options["pool"] = {"min_size": 2, "max_size": WEB_THREADS + 8, "timeout": 10, "reconnect_timeout": 5}
    return config | {
        "OPTIONS": options,
        "CONN_MAX_AGE": 0 if pooled else 600,
        "CONN_HEALTH_CHECKS": not pooled,
        "DISABLE_SERVER_SIDE_CURSORS": True,  # they outlive a transaction, and a pooler's session may not
    }
