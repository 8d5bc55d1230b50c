"""Reads a JSON body, and refuses whatever no route could store or work through."""

import json
import math
import re
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from tournaments.core.refusals import TooLarge

MAX_BYTES = 256 * 1024
MAX_DEPTH = 16
MAX_DIGITS = 20
TOO_DEEP = gettext_lazy("The body is nested more than %(max_depth)s levels deep.") % {"max_depth": MAX_DEPTH}
#: PostgreSQL stores no NUL, and half a surrogate pair cannot be written as UTF-8.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class ObjectParser(BaseParser):
    """Every body is one JSON object, of bounded size and depth, that holds only storable values."""

    media_type = "application/json"
    most_bytes = MAX_BYTES

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        raw = stream.read(self.most_bytes + 1)
        if len(raw) > self.most_bytes:
            raise TooLarge(_("A JSON body may hold at most %(most)s kB.") % {"most": self.most_bytes // 1024})
        try:
            body = _DECODER.decode(raw.decode("utf-8-sig"))
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        except ValueError as error:
            raise ParseError(_("The body is not valid JSON: %(error)s.") % {"error": error}) from None
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        _check(body, depth=1)
        return body


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise ParseError(_("Text may not hold a NUL character or half a surrogate pair."))
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise ParseError(TOO_DEEP)
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(part, depth + 1)


def _whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise ParseError(_("A number may have at most %(max_digits)s digits.") % {"max_digits": MAX_DIGITS})
    return int(digits)


def _finite_number(digits: str) -> float:
    if not math.isfinite(number := float(digits)):
        raise ParseError(_("A number must be finite."))
    return number


_DECODER = json.JSONDecoder(
    parse_int=_whole_number, parse_float=_finite_number, parse_constant=_finite_number
)
