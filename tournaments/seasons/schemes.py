"""Points schemes that clubs publish, as starting points."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.formats.points import Scheme


class Published(NamedTuple):
    slug: str
    name: StrOrPromise
    scheme: Scheme


SCHEMES = {
    each.slug: each
    for each in (
        Published("vienna", _("Vienna"), Scheme(attend=2, win=1, places=(10, 8, 6, 5, 4, 3, 2, 1))),
        Published(
            "brass-city", _("Brass City"), Scheme(attend=1, win=1, places=(1, 0.5, 0.25), places_by="field")
        ),
        Published(
            "usbgf-2019",
            _("USBGF master points, 2019"),
            Scheme(win=1 / 3, win_by="root_length", places=(0.6, 0.42, 0.3, 0.2), places_by="log2_field"),
        ),
    )
}
