"""The formats' refusals and warnings in the reader's language.

They are English until a host calls `speak_through`. Names that are stored or compared are not marked here.
"""

from collections.abc import Callable

_translate: Callable[[str], str] = str
_group: Callable[[int], str] = "{:,}".format


def speak_through(translate: Callable[[str], str], group: Callable[[int], str]) -> None:
    global _translate, _group
    _translate, _group = translate, group


def gettext(text: str) -> str:
    return _translate(text)


def grouped(number: int) -> str:
    """With its thousands marked."""
    return _group(number)
