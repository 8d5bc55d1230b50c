"""The translations that scripts use, at an address that changes when they do."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

YEAR = 365 * 24 * 3600

#: Naming a package leaves out the texts of Django's own admin.
catalogue = cache_control(public=True, max_age=YEAR)(JavaScriptCatalog.as_view(packages=["tournaments.core"]))


def address() -> str:
    return f"/i18n/texts.js?lang={get_language()}&v={_version()}"


@cache
def _version() -> str:
    files = (
        file for folder in settings.LOCALE_PATHS for file in sorted(Path(folder).glob("*/*/djangojs.mo"))
    )
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
