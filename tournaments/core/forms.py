from collections.abc import Iterator
from contextlib import contextmanager

from django import forms

from tournaments.core.refusals import Conflict, Invalid


@contextmanager
def showing_refusals(form: forms.BaseForm) -> Iterator[None]:
    """Turn a service's refusal into the form's errors."""
    try:
        yield
    except (Invalid, Conflict) as refusal:
        for field, messages in (refusal.fields or {"": [refusal.detail]}).items():
            for message in messages:
                form.add_error(field if field in form.fields else None, message)
