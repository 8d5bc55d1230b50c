from itertools import count

from django.db.models import Model
from django.utils.text import slugify

_STEM = 50


def free_slug_in(model: type[Model], name: str, otherwise: str) -> str:
    """A weekly club night keeps its name, so its address gets a number.

    `otherwise` serves for a name with no Latin letter or digit.
    """
    stem = slugify(name)[:_STEM].strip("-_") or otherwise
    taken = set(model._default_manager.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in candidates if slug not in taken)
