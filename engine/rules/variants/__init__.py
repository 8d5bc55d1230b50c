"""Every game, by slug. A module in this package that defines `VARIANT` is a game; nothing else lists them."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules

from engine.rules.errors import Impossible
from engine.rules.variant import Variant
from engine.rules.words import gettext as _

_found: list[Variant] = [import_module(f"{__name__}.{each.name}").VARIANT for each in iter_modules(__path__)]
VARIANTS: Mapping[str, Variant] = {variant.slug: variant for variant in _found}


def variant_named(slug: str) -> Variant:
    if slug not in VARIANTS:
        raise Impossible(
            (_("There is no such game. The games are %(choices)s.") % {"choices": ", ".join(VARIANTS)}),
            "games",
        )
    return VARIANTS[slug]
