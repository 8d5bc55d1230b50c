"""Fields that every app's requests and answers share."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers


def two(child: serializers.Field[Any, Any, Any, Any], **options: Any) -> serializers.ListField:
    """One for each seat, side or die."""
    return serializers.ListField(child=child, min_length=2, max_length=2, **options)


def one_of(values: Iterable[str], note: str = "", **options: Any) -> serializers.CharField:
    """Not an enum: a later release may add a value, and generated clients must not choke on it."""
    listed = ", ".join(f"`{value}`" for value in values)
    return serializers.CharField(help_text=f"One of {listed}. {note}".rstrip(), **options)


def optional_text(length: int) -> serializers.CharField:
    return serializers.CharField(max_length=length, required=False, allow_blank=True)
